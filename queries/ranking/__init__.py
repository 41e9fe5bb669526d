"""The questions that no stored edge answers: drafts, filtered neighbours, search, experts and paths."""

"""Acting on papers, which only the explorer can. A site gets nothing from this folder."""

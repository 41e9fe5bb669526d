// How far screening has come, and how the rate of finds is falling.
import { counted } from "./dock.js";

const number = (count) => count.toLocaleString("en");
const note = (text) => element("p", { className: "muted" }, text);

function stretchBars({ stretches, stretch }) {
  const bar = ({ decisions, included }, at) =>
    element(
      "li",
      {},
      element("span", {}, `${number(at * stretch + 1)}–${number(at * stretch + decisions)}`),
      element("span", { className: "score" }, `${number(included)} included`),
      element("meter", { value: included / stretch, ariaHidden: "true" }),
    );
  return element("ul", { className: "bars" }, ...stretches.map(bar));
}

export function showProgress(progress) {
  const { papers, screened, included, excluded, skipped, undecided, stretches, stretch } = progress;
  const counts = `${number(included)} included, ${number(excluded)} excluded${skipped ? `, ${number(skipped)} skipped` : ""}.`;
  const parts = [
    element("p", {}, element("b", {}, `Screened ${number(screened)} of ${number(papers)}`), `: ${counts}`),
    element("meter", { value: screened / (papers || 1), ariaHidden: "true" }),
    stretches.length && element("h3", {}, `Finds per ${number(stretch)} decisions`),
    stretches.length && stretchBars(progress),
    progress.decided_elsewhere && stretches.length && note(`Left out: ${counted(progress.decided_elsewhere, "decision")} made by a tag or an import.`),
    progress.excluded_in_a_row && element("p", {}, `${number(progress.excluded_in_a_row)} excluded in a row.`),
    stretches.length && undecided && note("Papers to include may remain, however few the last finds."),
  ];
  document.getElementById("progress").replaceChildren(...parts.filter(Boolean));
}

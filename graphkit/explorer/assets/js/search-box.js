// The search box. It has one line, so a sign stands for each line break of a pasted text.

const LINE_BREAK = " ⏎ ";

export const searchBox = document.getElementById("search");

export function typedQuery() {
  return searchBox.value.replace(/ ?⏎ ?/g, "\n");
}

export function showQuery(query = "") {
  searchBox.value = onOneLine(query);
}

function onOneLine(text) {
  return text.replace(/\r\n?|\n/g, LINE_BREAK);
}

searchBox.addEventListener("paste", (event) => {
  const text = event.clipboardData.getData("text").trim();
  if (text === onOneLine(text)) return;
  event.preventDefault();
  searchBox.setRangeText(onOneLine(text), searchBox.selectionStart, searchBox.selectionEnd, "end");
  searchBox.dispatchEvent(new Event("input"));
});

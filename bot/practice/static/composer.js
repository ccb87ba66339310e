// The one text box: chat, commands, their suggestions, and a file.
import { $, act, here, request, scrollToNewest } from "./table.js";

const [box, file, suggestions] = [$("text"), $("file"), $("suggestions")];
const options = () => (suggestions.hidden ? [] : [...suggestions.querySelectorAll("[role=option]")]);
let active = -1;

export function pick({ dataset }) {
  write(dataset.text);
  box.focus();
  if ("wantsFile" in dataset) file.click();
}

function write(text) {
  box.value = text;
  changed();
}

async function changed() {
  const text = (sessionStorage.draft = box.value);
  box.style.height = "auto";
  if (text) box.style.height = `${box.scrollHeight}px`;
  highlight(-1);
  const { html } = /^\/(?!\/)/.test(text) ? await request("suggestions", { ...here(), text: text.slice(0, 500) }) : {};
  if (box.value !== text) return;
  suggestions.innerHTML = html ?? "";
  suggestions.hidden = !html || text.length > 500;
  highlight(-1);
}

function highlight(index) {
  active = index;
  options().forEach((option, place) => (option.ariaSelected = place === index));
  box.setAttribute("aria-activedescendant", options()[index]?.id ?? "");
  options()[index]?.scrollIntoView({ block: "nearest" });
}

function attach(upload) {
  const chosen = new DataTransfer();
  if (upload?.name) chosen.items.add(upload);
  file.files = chosen.files;
  $("attached").hidden = !upload?.name;
  $("attached").textContent = `📎 ${upload?.name} · Remove`;
}

// As in Discord, typing goes to the box from anywhere.
document.addEventListener("keydown", ({ key, target, ctrlKey, metaKey }) => {
  if (/^\S$/.test(key) && !ctrlKey && !metaKey && !target.closest("dialog, [popover]")) box.focus();
});
box.addEventListener("input", changed);
box.addEventListener("keydown", (event) => {
  const offered = options();
  if (event.isComposing || event.shiftKey) return;
  if (event.key === "Escape") suggestions.hidden = true;
  else if (event.key === "ArrowDown" && offered.length) highlight((active + 1) % offered.length);
  else if (event.key === "ArrowUp" && offered.length) highlight((active < 1 ? offered.length : active) - 1);
  else if (event.key === "Tab" && offered.length) pick(offered[Math.max(active, 0)]);
  else if (event.key === "Enter" && offered[active]) pick(offered[active]);
  else if (event.key === "Enter") $("composer").requestSubmit();
  else return;
  event.preventDefault();
});

$("composer").addEventListener("submit", (event) => {
  event.preventDefault();
  const [body, text, upload] = [new FormData(event.target), box.value, file.files[0]];
  if (!text.trim() && !upload) return;
  write("");
  attach(null);
  scrollToNewest();
  act("send", body, (error) => {
    if (!error) return;
    write(box.value ? `${text}\n${box.value}` : text);
    attach(file.files[0] ?? upload);
  });
});

$("attach").addEventListener("click", () => file.click());
$("attached").addEventListener("click", () => attach(null));
file.addEventListener("change", () => {
  attach(file.files[0]);
  box.focus();
});
box.value = sessionStorage.draft ?? "";

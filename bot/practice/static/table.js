// Who is playing where, and the one queue through which everything reaches the server.
import { morph } from "./morph.js";

export const $ = (id) => document.getElementById(id);
export const here = () => ({ player: sessionStorage.player ?? "Ada", channel: location.hash.slice(1).split("/")[0] });

const scroller = $("scroller");
let queue = Promise.resolve();
let waiting = 0;
let shown = {};
let { following, top } = JSON.parse(sessionStorage.place ?? '{"following": true, "top": 0}');

export const isBusy = () => waiting > 0;
export const clearNotes = () => ($("notice").textContent = $("hint").textContent = "");

export async function request(path, query, body) {
  try {
    const response = await fetch(`${path}?${new URLSearchParams(query)}`, body && { method: "POST", body });
    $("stopped").hidden = ![404, 503].includes(response.status);
    if (response.ok) return await response.json();
  } catch {
    $("stopped").hidden = false;
  }
  if ($("stopped").hidden) return { error: "That failed. The terminal has the reason." };
  return { error: "The practice table has stopped, so that was not sent." };
}

export function enqueue(job) {
  document.body.ariaBusy = ++waiting > 0;
  queue = queue.then(job).catch(reportError).finally(() => (document.body.ariaBusy = --waiting > 0));
}

// The action is done as whoever was playing when it was tapped, however long it waits.
export function act(action, body, done = () => {}) {
  const actor = here();
  $("notice").textContent = "";
  $("hint").querySelector("form")?.remove();
  enqueue(async () => {
    const { error, form, channel } = await request(`do/${action}`, actor, body);
    if (channel) history.pushState(null, "", `#${channel}`);
    await refresh({ toNewest: !error });
    if (error) ($("form").open ? $("form").querySelector(".error") : $("notice")).textContent = error;
    done(error);
    if (form) {
      $("form").innerHTML = form;
      $("form").showModal();
    }
  });
}

export async function refresh({ toNewest = false, ifChanged = false } = {}) {
  const wanted = here();
  const { version, parts, error } = await request("view", { ...wanted, version: ifChanged ? shown.version : "" });
  if (error && $("stopped").hidden) $("notice").textContent = error;
  if (!parts) return;
  const newest = () => $("messages").lastElementChild;
  const [wasNewest, focused] = [newest(), document.activeElement];
  const moved = shown.channel !== undefined && shown.channel !== wanted.channel;
  $("welcome").hidden = Boolean(wanted.channel);
  $("table").hidden = !wanted.channel;
  $("text").placeholder = `Write as ${wanted.player}, or type /`;
  for (const [id, html] of Object.entries(parts)) morph($(id), html);
  $("channels").querySelector("[aria-current=page]")?.scrollIntoView({ block: "nearest" });

  const hasNews = wasNewest && newest() !== wasNewest;
  if (moved || (toNewest && hasNews) || (wasNewest && shown.player !== wanted.player)) following = true;
  if (following) scrollToNewest();
  else if (!wasNewest) scroller.scrollTop = top;
  else if (hasNews) $("newer").hidden = false;
  if (moved || !focused.isConnected) newest()?.focus({ preventScroll: true });
  shown = { ...wanted, version };
}

// A poll joins the queue without making the page look busy.
export function poll() {
  queue = queue.then(() => refresh({ ifChanged: true })).catch(reportError);
  queue.then(() => setTimeout(poll, 1000));
}

export function scrollToNewest() {
  following = true;
  scroller.scrollTop = scroller.scrollHeight;
  top = scroller.scrollTop;
}

scroller.addEventListener("scroll", () => {
  const atBottom = scroller.scrollHeight - scroller.scrollTop - scroller.clientHeight < 8;
  following = atBottom || (following && scroller.scrollTop >= top);
  top = scroller.scrollTop;
  if (following) $("newer").hidden = true;
});
addEventListener("pagehide", () => (sessionStorage.place = JSON.stringify({ following, top })));

const resized = new ResizeObserver(() => following && scrollToNewest());
resized.observe(scroller);
resized.observe($("messages"));

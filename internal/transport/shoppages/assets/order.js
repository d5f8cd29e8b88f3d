// An order's page. The server writes all of it: this asks for payment, and fetches the page again when it has changed.
import { asRefusal, mutate, newGuest } from './api.js';
import { randomId } from './cart.js';
import { address, element, say, write } from './page.js';
import { explain } from './refusals.js';

const pay = 'mutation Pay($token: String!, $channel: String!) { pay(token: $token, channel: $channel) { id } }';
const sandboxPay = 'mutation SandboxPay($token: String!) { sandboxPay(token: $token) { status } }';

const [second, minute] = [1000, 60_000];
const token = element('#order').dataset.token ?? '';
const ownAddress = address(`orders/${token}`).href;

let shownAt = Date.now();
let lastActive = Date.now();
let latestFetch = 0;
let timer = 0;
let busy = false;

/** @type {(url: string) => Promise<string | null>} Null if there was no answer, which the next poll makes up for. */
async function read(url) {
  try {
    const response = await fetch(url, { credentials: 'omit' });
    if (response.status === 404) {
      write(element('#warning'), say('linkEnded'));
      element('#order').hidden = true;
    }
    return response.ok ? await response.text() : null;
  } catch {
    return null;
  }
}

async function showAgain() {
  const turn = ++latestFetch;
  const page = await read(ownAddress);
  // The markup is the server's, which has escaped every text in it.
  const fresh = page && new DOMParser().parseFromString(page, 'text/html').getElementById('order');
  const old = element('#order');
  if (!fresh || turn !== latestFetch || fresh.dataset.version === old.dataset.version) return;
  const hadFocus = old.contains(document.activeElement);
  const movedOn = element('h1', fresh).textContent !== element('h1', old).textContent;
  old.replaceWith(fresh);
  shownAt = Date.now();
  countDown();
  write(element('#news'), `${element('h1').textContent}. ${element('#detail').textContent}`);
  if (hadFocus) (document.getElementById('payment') ?? element('h1')).focus();
  if (movedOn) scrollTo(0, 0);
}

/** Quick while a payment is likely, and slower the longer nothing has happened. */
function pause() {
  const idle = Date.now() - lastActive;
  const least = document.hidden ? minute : 'awaiting' in element('#order').dataset ? 3 * second : 30 * second;
  return Math.min(5 * minute, Math.max(least, idle / 60));
}

function pollLater() {
  clearTimeout(timer);
  timer = setTimeout(() => void poll(), pause());
}

async function poll() {
  pollLater();
  const version = await read(`${ownAddress}/version`);
  if (version && version !== element('#order').dataset.version) await showAgain();
}

function countDown() {
  const countdown = document.getElementById('countdown');
  if (!countdown) return;
  const left = Number(countdown.dataset.seconds) - Math.round((Date.now() - shownAt) / second);
  const hours = Math.floor(left / 3600);
  const clock = [hours, Math.floor(left / 60) % 60, left % 60].slice(hours > 0 ? 0 : 1);
  const text =
    hours >= 48
      ? say('days', { count: Math.floor(hours / 24) })
      : clock.map((part) => String(part).padStart(2, '0')).join(':');
  write(countdown, left > 0 ? text : say('timeIsUp'));
}

/** @type {(button: HTMLElement, query: string, variables?: object) => Promise<void>} */
async function run(button, query, variables) {
  if (busy) return;
  busy = true;
  button.setAttribute('aria-disabled', 'true');
  write(element('#problem'), '');
  const body = JSON.stringify({ query, variables: { token, ...variables } });
  const refusal = await newGuest(token)
    .then((guest) => mutate({ guest, idempotencyKey: randomId(), body }))
    .then(() => null, asRefusal);
  await showAgain();
  const problem = document.getElementById('problem');
  if (refusal && problem) {
    write(problem, explain(refusal));
    problem.scrollIntoView({ block: 'nearest' });
  }
  button.removeAttribute('aria-disabled');
  busy = false;
  lastActive = Date.now();
  pollLater();
}

/** @param {HTMLElement} button */
async function copy(button) {
  const text = element('strong', button.parentElement ?? button);
  try {
    await navigator.clipboard.writeText(text.textContent);
    write(element('#news'), say('copied'));
    write(button, say('copied'));
    setTimeout(() => write(button, say('copy')), 2 * second);
  } catch {
    getSelection()?.selectAllChildren(text);
    write(element('#news'), say('copyByHand'));
  }
}

function wake() {
  if (document.hidden) return;
  lastActive = Date.now();
  void poll();
}

element('main').addEventListener('click', ({ target }) => {
  const button = target instanceof Element && target.closest('button');
  if (!button) return;
  if (button.dataset.channel) void run(button, pay, { channel: button.dataset.channel });
  if (button.id === 'sandbox') void run(button, sandboxPay);
  if ('copy' in button.dataset) void copy(button);
});
// A buyer who comes back from their bank's app should not wait for the next poll.
document.addEventListener('visibilitychange', wake);
addEventListener('online', wake);

if (!isSecureContext && 'awaiting' in element('#order').dataset) write(element('#warning'), say('insecure'));
setInterval(countDown, second);
countDown();
pollLater();

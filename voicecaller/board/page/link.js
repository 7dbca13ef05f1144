// The link to the caller. It mends itself, and says so while it is down.

const RETRY_MS = 1000;
const SILENCE_MS = 8000; // The server sends a pulse every 3 s, and lost Wi-Fi closes nothing.

// Returns a function that sends a press. A press is never kept for later, when it would mislead.
export function connect(onView, onLost) {
  let socket = null;
  let timer = null;
  let newest = null; // A view that waits to be drawn.
  let restUntil = 0;

  // A slow browser skips to the newest view, and rests between views so that taps get through.
  function take(data) {
    if (newest === null) setTimeout(draw, Math.max(0, restUntil - performance.now()));
    newest = data;
  }

  function draw() {
    if (newest === null) return;
    const [data, began] = [newest, performance.now()];
    newest = null;
    onView(JSON.parse(data));
    restUntil = 2 * performance.now() - began;
  }

  function wait(milliseconds, action) {
    clearTimeout(timer);
    timer = setTimeout(action, milliseconds);
  }

  function open() {
    socket = new WebSocket(`ws://${location.host}${location.pathname}live`);
    socket.onclose = lose;
    socket.onmessage = ({ data }) => {
      wait(SILENCE_MS, lose);
      if (data) take(data);
    };
    wait(SILENCE_MS, lose);
  }

  function lose() {
    socket.onclose = socket.onmessage = null;
    socket.close();
    draw(); // It may be the goodbye.
    onLost(false);
    knock();
  }

  // A plain request first: unlike a socket it can tell an old key from a caller that is away,
  // and browsers do not slow it down after many failures.
  async function knock() {
    const request = new AbortController();
    wait(SILENCE_MS, () => request.abort());
    const reply = await fetch("icon.svg", { signal: request.signal }).catch(() => null);
    if (reply && reply.status === 403) onLost(true);
    wait(RETRY_MS, reply && reply.ok ? open : knock);
  }

  open();
  return (press) => {
    if (socket.readyState === WebSocket.OPEN) socket.send(press);
  };
}

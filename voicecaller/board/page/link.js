// The link to the caller. It mends itself, and says so while it is down.

const RETRY_MS = 1000;
const SILENCE_MS = 8000; // The server sends a pulse every 3 s, and lost Wi-Fi closes nothing.

// Returns a function that sends a line. A line is never kept for later, when it would mislead.
export function connect(onView, onLost) {
  let socket = null;
  let timer = null;

  function wait(milliseconds, action) {
    clearTimeout(timer);
    timer = setTimeout(action, milliseconds);
  }

  function open() {
    socket = new WebSocket(`ws://${location.host}${location.pathname}live`);
    socket.onclose = lose;
    socket.onmessage = ({ data }) => {
      wait(SILENCE_MS, lose);
      if (data) onView(JSON.parse(data));
    };
    wait(SILENCE_MS, lose);
  }

  function lose() {
    socket.onclose = socket.onmessage = null;
    socket.close();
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
  return (line) => {
    if (socket.readyState === WebSocket.OPEN) socket.send(line);
  };
}

/** The live socket. It opens itself again when it closes, and notices a network that has only gone silent. */

const RETRY_MS = [300, 4000];
const BLOCKED_RETRY_TICKS = 30;
const TICK_MS = 1000;
const IDLE_TICKS = 10;
const PATIENCE_TICKS = [4, 32];
/** The close codes for a request that is malformed or too large. */
const REFUSALS = [1007, 1009];

/**
 * @typedef {object} Listener
 * @property {() => void} onOpen
 * @property {(reply: import("../types.js").Reply) => void} onReply
 * @property {() => void} onClose
 * @property {() => boolean} isBlocked whether the page is getting on without the socket, so that there is no hurry
 */

export class LiveSocket {
  /** @type {WebSocket | undefined} */
  socket;
  delay = RETRY_MS[0];
  patience = PATIENCE_TICKS[0];
  /** Ticks since the server was last heard. Not the clock: a busy or sleeping page is no sign of a dead network. */
  quiet = 0;
  /** Whether the server owes a sign of life. */
  probing = false;
  /** The number of the request that is still to be answered. */
  owed = 0;
  timer = 0;

  /** @param {string} address @param {Listener} listener */
  constructor(address, listener) {
    this.address = address;
    this.listener = listener;
    this.connect();
    setInterval(() => this.tick(), TICK_MS);
  }

  get isOpen() {
    return this.socket?.readyState === WebSocket.OPEN;
  }

  connect() {
    clearTimeout(this.timer);
    /** @type {Record<string, Record<string, unknown>>} the server sends null for a part that is as it last sent it */
    const last = { regions: {}, scenes: {}, charts: {} };
    this.socket = new WebSocket(this.address);
    this.expectSign(true);
    this.socket.onopen = () => {
      this.expectSign(false);
      this.delay = RETRY_MS[0];
      this.listener.onOpen();
    };
    this.socket.onmessage = ({ data }) => {
      this.expectSign(false);
      if (data === "pong") return;
      const reply = JSON.parse(data);
      if (reply.n === this.owed) this.owed = 0;
      for (const [kind, known] of Object.entries(last)) {
        for (const [name, part] of Object.entries(reply[kind] ?? {}))
          known[name] = reply[kind][name] = part ?? known[name];
      }
      this.listener.onReply(reply);
    };
    this.socket.onclose = ({ code }) => {
      if (REFUSALS.includes(code)) this.listener.onReply({ refused: true });
      this.drop();
    };
  }

  /** Give up this connection, and try another after a pause that keeps a whole class from coming back at once. */
  drop() {
    if (this.socket) Object.assign(this.socket, { onopen: null, onmessage: null, onclose: null }).close();
    this.socket = undefined;
    this.owed = 0;
    this.quiet = 0;
    const hurry = () => this.delay < RETRY_MS[1] || !this.listener.isBlocked();
    this.timer = setTimeout(() => hurry() && this.connect(), this.delay * (0.5 + Math.random()));
    this.delay = Math.min(this.delay * 1.5, RETRY_MS[1]);
    this.listener.onClose();
  }

  /** @param {import("../types.js").Request} request */
  send(request) {
    this.owed = request.n;
    if (this.isOpen) this.socket?.send(JSON.stringify(request));
  }

  /** Find out now whether the server can be reached. */
  probe() {
    if (!this.socket) return this.connect();
    if (this.probing || !this.isOpen) return;
    this.socket.send("ping");
    this.expectSign(true);
  }

  /** @param {boolean} expected */
  expectSign(expected) {
    this.probing = expected;
    this.quiet = 0;
  }

  tick() {
    this.quiet++;
    if (!this.socket) {
      if (this.quiet > (this.listener.isBlocked() ? BLOCKED_RETRY_TICKS : IDLE_TICKS / 2)) this.connect();
    } else if (!this.probing) {
      if (this.quiet > (this.owed ? 1 : IDLE_TICKS)) this.probe();
    } else if (this.quiet > this.patience) {
      // The network may only be slow, with a large reply ahead of the sign.
      if (this.isOpen) this.patience = Math.min(2 * this.patience, PATIENCE_TICKS[1]);
      this.drop();
    }
  }
}

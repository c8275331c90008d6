/** Streamlit as the client's host: `start` for the head start, and `show` for every run of a component. */
/** @import {Briefing, Component} from "./loader.js" */
import { all, element } from "../dom.js";
import { mount } from "../mount.js";
import { calm, move } from "./moving.js";
import { Routing } from "./routing.js";
import { ByOurServer, ByRerun } from "./transport.js";

/** @typedef {(name: string) => string} Locate */

/** A script runs again only when typing has paused for this long. */
const SETTLE_MS = 150;

/** An explorer, and what it has to do with the script that called it. */
class Hosted {
  /** @type {Briefing | undefined} the script's latest call */
  call;
  told = "";
  timer = 0;

  /** @param {HTMLElement} parent @param {Briefing} briefing @param {Locate} locate */
  constructor(parent, briefing, locate) {
    this.transport = briefing.assets ? new ByOurServer(locate) : new ByRerun(locate);
    const guest = briefing.role === "guest" ? briefing.name : undefined;
    this.client = mount(parent, this.transport, { ...briefing, guest, unread: briefing.role === "shell" });
    this.given = guest ? briefing.given : {};
    this.client.store.listeners.confirmed.push(() => this.tellSoon());
  }

  /** @param {Briefing} call */
  called(call) {
    const { store } = this.client;
    this.call = call;
    if (call.given.A && JSON.stringify(call.given) !== JSON.stringify(this.given)) {
      // On a page of the app, a link's problem or the visitor's own comes first.
      store.whenIdle(() => (call.role === "guest" || !store.state.A) && store.send({ do: "open", ...call.given }));
    }
    this.given = call.given;
    this.tellSoon();
  }

  tellSoon() {
    clearTimeout(this.timer);
    if (this.call?.follow) this.timer = setTimeout(() => this.tell(), SETTLE_MS);
  }

  tell() {
    const { store, page } = this.client;
    const { component } = this.transport.channel;
    if (!store.serial || !component || page.shown?.page !== this.call?.page) return;
    const shown = { page: page.shown?.page, given: this.given, problem: page.shown?.problem };
    if (!store.idle || page.shown?.held || JSON.stringify(shown) === this.told) return;
    this.told = JSON.stringify(shown);
    component.setStateValue("shown", shown);
  }
}

/** Our own app. Its page waits below the bar, or in a window of its own, until the page's script gives it a place. */
class App extends Hosted {
  /** @type {HTMLElement | undefined} */
  shell;
  /** @type {HTMLElement | undefined} */
  place;
  run = 0;

  /** @param {Briefing} briefing @param {Locate} locate */
  constructor(briefing, locate) {
    const window = document.body.appendChild(element("div", "lstsq-window"));
    super(window, briefing, locate);
    this.window = window;
    const { store, address } = this.client;
    this.routing = address && new Routing(address);
    // Before Streamlit takes the old page's elements down.
    store.listeners.shown.unshift(({ page }) => page !== this.call?.page && this.vacate());
    addEventListener("popstate", () => store.page !== this.call?.page && this.vacate(), true);
    new MutationObserver(() => this.closeAlarm()).observe(document.body, { childList: true });
  }

  /** @param {Component} component @param {Briefing} briefing */
  showShell(component, briefing) {
    this.shell = component.parentElement;
    this.transport.channel.heard(component, briefing);
    if (briefing.run === this.run) return;
    this.run = briefing.run;
    this.routing?.ran(briefing.page);
    this.client.page.restyle();
    this.settle();
  }

  /** @param {Component} component @param {Briefing} briefing */
  showPage({ parentElement }, briefing) {
    if (briefing.page !== this.client.store.page) return undefined;
    this.place = parentElement;
    this.called(briefing);
    this.settle();
    return () => this.place === parentElement && this.vacate();
  }

  vacate() {
    this.place = this.call = undefined;
    if (this.shell && !this.window.isConnected) move(this.client.page.frame, this.shell);
  }

  async settle() {
    const { bar, frame } = this.client.page;
    await calm(frame);
    if (!this.shell?.isConnected || (this.window.isConnected && !this.place)) return;
    move(bar, this.shell);
    move(frame, this.place ?? this.shell);
    this.window.remove();
  }

  /** The page reports a lost connection itself and goes on taking input, which Streamlit's dialog would stop. */
  closeAlarm() {
    if (this.transport.connection !== "lost") return;
    for (const dialog of all(document, "[role=dialog]")) {
      dialog.dispatchEvent(new KeyboardEvent("keydown", { key: "Escape", bubbles: true }));
    }
  }
}

/** @type {App | undefined} */
let app;
/** @type {Map<string, Hosted>} they outlive their components, which go with a closed tab or another page of the script */
const guests = new Map();

/** @param {Briefing} briefing @param {Locate} locate */
export function start(briefing, locate) {
  app ??= new App(briefing, locate);
  return app;
}

/** @param {Component} component @param {Briefing} briefing @param {Locate} locate */
export function show(component, briefing, locate) {
  if (briefing.role === "shell") return start(briefing, locate).showShell(component, briefing);
  if (briefing.role === "page") return app?.showPage(component, briefing);
  const guest = guests.get(briefing.name) ?? new Hosted(component.parentElement, briefing, locate);
  guests.set(briefing.name, guest);
  const { store, page } = guest.client;
  move(page.frame, component.parentElement);
  if (guest.call && guest.call.page !== briefing.page) store.open(briefing.page);
  guest.transport.channel.heard(component, briefing);
  guest.called(briefing);
  page.restyle();
  return undefined;
}

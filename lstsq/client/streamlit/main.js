/** Streamlit as the client's host: `start` for the head start, and `show` for every run of a component. */
/** @import {Briefing, Component} from "./loader.js" */
import { all, element, pause, randomName } from "../dom.js";
import { mount } from "../mount.js";
import { Channel } from "./channel.js";
import { calm, move } from "./moving.js";
import { Routing } from "./routing.js";
import { ByOurServer, ByRerun } from "./transport.js";

/** A script runs again only when typing has paused for this long. */
const SETTLE_MS = 150;
const PAGE_MS = 300;

/** An explorer, and what it has to do with the script that called it. */
class Hosted {
  /** @type {{component: Component, briefing: Briefing} | undefined} the script's latest call */
  call;
  /** The last operation of the script's own, of which it need not be told. */
  known = 0;
  told = "";
  timer = 0;

  /** @param {HTMLElement} parent @param {Briefing} briefing @param {Channel} channel */
  constructor(parent, briefing, channel) {
    this.transport = briefing.assets ? new ByOurServer(channel, briefing.assets) : new ByRerun(channel);
    const guest = briefing.role === "guest" ? briefing.name : undefined;
    this.client = mount(parent, this.transport, { ...briefing, guest, unread: briefing.role === "shell" });
    this.client.store.listeners.confirmed.push(() => this.tellSoon());
  }

  /** Other A and b than in the script's last call are opened. @param {Component} component @param {Briefing} briefing */
  called(component, briefing) {
    const { given } = briefing;
    if (this.call && given.A && JSON.stringify(given) !== JSON.stringify(this.call.briefing.given)) {
      this.known = this.client.store.send({ do: "open", ...given });
      this.told = "";
    }
    this.call = { component, briefing };
    this.tellSoon();
  }

  tellSoon() {
    clearTimeout(this.timer);
    if (this.call?.briefing.follow) this.timer = setTimeout(() => this.tell(), SETTLE_MS);
  }

  tell() {
    const { store, page } = this.client;
    const { call } = this;
    if (!call || !page.shown || page.shown.page !== call.briefing.page) return;
    const news = { about: [page.shown.page, call.briefing.given], problem: page.shown.problem };
    if (store.serial === this.known || !store.idle || page.shown.held || JSON.stringify(news) === this.told) return;
    this.told = JSON.stringify(news);
    call.component.setStateValue("said", { ...news, id: randomName() });
  }
}

/** An explorer in anyone's script. */
class Guest extends Hosted {
  /** @param {Component} component @param {Briefing} briefing */
  show(component, briefing) {
    const { store, page } = this.client;
    move(page.frame, component.parentElement);
    if (briefing.page !== store.page) store.open(briefing.page);
    this.called(component, briefing);
    page.restyle();
  }
}

/** Our own app. Its page waits below the bar, or in a window of its own, until the page's script gives it a place. */
class App extends Hosted {
  /** @type {HTMLElement | undefined} */
  shell;
  run = 0;

  /** @param {Briefing} briefing */
  constructor(briefing) {
    const window = document.body.appendChild(element("div", "lstsq-window"));
    super(window, briefing, new Channel());
    this.window = window;
    const { store, page, address } = this.client;
    this.routing = address && new Routing(address);
    // Before Streamlit takes the old page's elements down.
    store.listeners.shown.unshift(
      (frame) => frame.page !== (this.call?.briefing ?? page.shown ?? frame).page && this.vacate(),
    );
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
    this.lookForPage(briefing.run);
  }

  /** A script may stop before it calls its explorer, which is then not to be shown. @param {number} run */
  async lookForPage(run) {
    await pause(PAGE_MS);
    const isOpen = () => !this.call && run === this.run && !this.routing?.isBehind;
    if (isOpen() && (await this.transport.channel.ask({ isEmpty: null })) && isOpen())
      this.client.page.frame.hidden = true;
    this.settle();
  }

  /** @param {Component} component @param {Briefing} briefing */
  showPage(component, briefing) {
    const { store } = this.client;
    if (briefing.page !== store.page) return undefined;
    // A link's problem, or the visitor's own, comes before the script's first.
    const offer = () => "A" in store.state || store.send({ do: "open", ...briefing.given });
    if (!this.call && briefing.given.A) store.whenIdle(offer);
    this.called(component, briefing);
    this.client.page.frame.hidden = false;
    this.settle();
    return () => this.call?.component.parentElement === component.parentElement && this.vacate();
  }

  vacate() {
    this.call = undefined;
    this.told = "";
    this.client.page.frame.hidden = false;
    this.lookForPage(this.run);
    if (this.shell && !this.window.isConnected) move(this.client.page.frame, this.shell);
  }

  async settle() {
    const { bar, frame } = this.client.page;
    await calm(frame);
    if (!this.shell?.isConnected || (this.window.isConnected && !this.call && !frame.hidden)) return;
    move(bar, this.shell);
    move(frame, this.call?.component.parentElement ?? this.shell);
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
/** @type {Map<string, Guest>} they outlive their components, which go with a closed tab or another page of the script */
const guests = new Map();
/** @type {Map<string, Channel>} */
const channels = new Map();

/** @param {Briefing} briefing */
export function start(briefing) {
  app ??= new App(briefing);
  return app;
}

/** @param {Component} component @param {Briefing} briefing */
export function show(component, briefing) {
  if (briefing.role === "shell") return start(briefing).showShell(component, briefing);
  if (briefing.role === "page") return app?.showPage(component, briefing);
  const { name } = briefing;
  const channel = channels.get(name) ?? new Channel();
  channels.set(name, channel);
  if (briefing.role === "channel") return channel.heard(component, briefing);
  const guest = guests.get(name) ?? new Guest(component.parentElement, briefing, channel);
  guests.set(name, guest);
  return guest.show(component, briefing);
}

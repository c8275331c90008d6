/** Questions to Python by Streamlit rerun, one at a time. web/streamlit/component.py is the other end. */
/** @import {Briefing, Component} from "./loader.js" */
import { randomName } from "../dom.js";

const AGAIN_MS = 3000;

export class Channel {
  /** @type {Component | undefined} */
  component;
  /** @type {{question: {id: string}, resolve: (value: any) => void}[]} */
  queue = [];
  timer = 0;
  /** Called when Streamlit has begun to listen, and whenever an answer is overdue. */
  onDoubt = () => {};

  /** Streamlit has run the component. @param {Component} component @param {Briefing} briefing */
  heard(component, { answer }) {
    const isFirst = !this.component;
    this.component = component;
    const isAnswer = answer && answer.id === this.queue[0]?.question.id;
    if (isAnswer) this.queue.shift()?.resolve(answer.value);
    if (isAnswer || isFirst) this.put();
    if (isFirst) this.onDoubt();
  }

  /** @param {object} question @returns {Promise<any>} */
  ask(question) {
    return new Promise((resolve) => {
      if (this.queue.push({ question: { ...question, id: randomName() }, resolve }) === 1) this.put();
    });
  }

  /** Streamlit drops what it is given while it is not connected. A question that comes twice is answered once. */
  put() {
    clearTimeout(this.timer);
    if (!this.queue.length) return;
    this.component?.setStateValue("said", this.queue[0].question);
    this.timer = setTimeout(() => {
      this.onDoubt();
      this.put();
    }, AGAIN_MS);
  }
}

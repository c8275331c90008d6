/** What passes between the client, its host and Python. views/frames.py and views/engine/scenes.py are the other side. */

export type State = Record<string, string>;
export type Op = { do: string; held?: boolean; [field: string]: unknown };
export type Request = { n: number; page: string; state: State; ops: Op[] };
/** What the server accepts in one request. */
export type Limits = { bytes: number; ops: number; keys: number };

/** The state after some of a request's operations. */
export interface Progress {
  n: number;
  page: string;
  state: State;
  undoable: string[];
  /** The undoable keys after each operation but the last. */
  steps?: (State | null)[];
}

export interface Frame extends Progress {
  link: string | null;
  onward: { query: string | null; op: Op | null };
  problem: State;
  kept: Record<string, string | null>;
  recalls: string[];
  files: string[];
  title: string;
  look: { lang: string; view: string; theme: string; freshness: string };
  layout: Record<string, string[]>;
  regions: Record<string, string>;
  scenes: Record<string, Scene>;
  charts: Record<string, object>;
  download: Record<string, string> | null;
}

export type Reply =
  | Frame
  | (Progress & { wants: string; done: number })
  | { n: number; missing_upload: true }
  | { n: number; failed: true }
  | { refused: true };

/** What a client starts from. `reply` answers request 0, which had no operations. */
export type Opening = { page: string; state: State; reply: Reply | null; limits: Limits };

export type Connection = "connecting" | "live" | "rerun" | "lost";
/** Neither, for an upload that was cancelled. */
export type Delivery = { token?: string; cause?: string };

/** All that the client asks of its host. */
export interface Transport {
  readonly connection: Connection;
  /** How many requests may be under way at once. */
  readonly capacity: number;
  onReply: (reply: Reply) => void;
  /** Called when the connection has changed, so that requests under way can no longer be expected back. */
  onReset: () => void;
  send(request: Request): void;
  upload(file: File, onProgress: (share: number) => void, signal: AbortSignal): Promise<Delivery>;
  withdraw(token: string): void;
  /** The URL of one of the client's files. */
  locate(name: string): Promise<string>;
}

export type Vector = number[];
export type Camera = { up: Vector; toward: Vector; zoom: number };

export interface Shape {
  kind: "arrow" | "line" | "segments" | "area" | "dots" | "square" | "label";
  points: Vector[];
  role: string;
  part: string;
  label?: string;
  svg?: string;
  words?: string;
  link?: string;
  lights?: string;
  width?: number;
  opacity?: number;
  dash?: boolean;
  hollow?: boolean;
  middle?: boolean;
  minor?: boolean;
}

export interface Handle {
  name: string;
  at: Vector;
  role: string;
  label: string;
  do: string;
  step: Vector;
  remove?: string;
  guarded?: boolean;
  link?: string;
  lights?: string;
}

export type Axis = { range: Vector; ticks: [number, string][]; title: string; svg?: string };
type Drawn = { flat: boolean; shapes: Shape[]; handles: Handle[]; description: string };
export type Plot = Drawn & { axes: Axis[]; equal: boolean; click: string };
export type Space = Drawn & {
  axes?: undefined;
  camera: Camera;
  cameraKey: string;
  centre: Vector;
  radius: number;
  focus: Vector;
  frame: Vector;
  /** The normal of Col A, where that is a plane. */
  sheet?: Vector;
};
export type Scene = Plot | Space;

/**
 * One id's record: a few byte strings by name, which the store never looks into. `state` is small, and is part of
 * every write. The other parts are large, and a write names only those that change.
 */
export interface Parts {
  state: Uint8Array;
  [name: string]: Uint8Array;
}

/** The parts to write, `null` to delete the whole record, or `undefined` to leave it alone. */
export type Change = Parts | null | undefined;

export interface ListedVoiceprint {
  id: string;
  /** The part named `voiceprint`, which every record has. */
  voiceprint: Uint8Array;
}

export interface Store {
  /** All parts of a record, as they stood at one moment. */
  get(id: string): Promise<Parts | undefined>;
  /**
   * Calls `change` with the record's `state` (`undefined` if there is no record) and applies its answer, with no other
   * update of that id in between. A store may call `change` again after a conflict: the last call counts.
   */
  update(id: string, change: (state: Uint8Array | undefined) => Change): Promise<void>;
  /** Up to `limit` records whose ids come after `after`, in any one order in which '' comes first. */
  list(after: string, limit: number): Promise<ListedVoiceprint[]>;
}

export interface OpenedStore extends Store {
  close(): Promise<void>;
}

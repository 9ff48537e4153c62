// The fields of an entry. The fingerprint takes three.
const FINGERPRINT = 0;
export const LINE = 3;
export const GROUP = 4;
export const SCORE_LINE = 5;
const FIELDS = 6;

type Field = typeof FINGERPRINT | typeof LINE | typeof GROUP | typeof SCORE_LINE;

const PAGE_BITS = 12;
const PAGE_ENTRIES = 1 << PAGE_BITS;
// Room for the most lines that a list may have.
const ENTRY_BITS = 27;
const ENTRY_MASK = (1 << ENTRY_BITS) - 1;
const MAX_LOAD = 0.7;
const [SPACE, SLASH, BACKSLASH] = [...' /\\'].map((character) => character.charCodeAt(0));

/**
 * Trials by name, in 24 bytes each and a slot, however long the names: it keeps a 96-bit fingerprint in their place. A
 * Map of ten million names would take gigabytes.
 */
export class TrialTable {
  size = 0;
  readonly #pages: Int32Array[] = [];
  /** Open addressing. A slot holds an entry's index + 1, under a few bits of its hash that spare most cache misses. */
  #slots = new Int32Array(16);
  readonly #print = new Int32Array(3);
  #lastFound = -1;

  get(entry: number, field: Field): number {
    return this.#pages[entry >>> PAGE_BITS][(entry % PAGE_ENTRIES) * FIELDS + field];
  }

  set(entry: number, field: Field, value: number): void {
    this.#pages[entry >>> PAGE_BITS][(entry % PAGE_ENTRIES) * FIELDS + field] = value;
  }

  /** The trial's entry, or -1. */
  find(model: string, test: string): number {
    this.#fingerprint(model, test, 0);
    // Scores mostly come in their key's order, and the next entry is in the cache already.
    const next = this.#lastFound + 1;
    return (this.#lastFound = next < this.size && this.#matches(next) ? next : entryIn(this.#slots[this.#slot()]));
  }

  /** The trial's entry, whose fields are 0 if it is new. Trials of another `kind` may share a name. */
  add(model: string, test: string, kind = 0): number {
    if (this.size >= this.#slots.length * MAX_LOAD) this.#grow();
    this.#fingerprint(model, test, kind);
    const slot = this.#slot();
    if (this.#slots[slot] === 0) {
      const offset = this.size % PAGE_ENTRIES;
      if (offset === 0) this.#pages.push(new Int32Array(PAGE_ENTRIES * FIELDS));
      const page = this.#pages[this.size >>> PAGE_BITS];
      for (let word = 0; word < 3; word++) page[offset * FIELDS + FINGERPRINT + word] = this.#print[word];
      this.#slots[slot] = slotValue(this.size++, this.#print[0]);
    }
    return entryIn(this.#slots[slot]);
  }

  #fingerprint(model: string, test: string, kind: number): void {
    const print = this.#print;
    print[0] = print[1] = print[2] = kind + 1;
    if (model !== '') this.#absorb(model);
    this.#absorb(test);
  }

  /** Mixes in the name and a space. The kind of slash, runs of spaces and the composing of accents do not count. */
  #absorb(name: string, composed = false): void {
    let a = this.#print[0];
    let b = this.#print[1];
    let c = this.#print[2];
    for (let i = 0; i <= name.length; i++) {
      let code = i < name.length ? name.charCodeAt(i) : SPACE;
      if (code > 0x7f && !composed) return this.#absorb(name.normalize(), true);
      if (code === SPACE && i > 0 && name.charCodeAt(i - 1) === SPACE) continue;
      if (code === BACKSLASH) code = SLASH;
      a = Math.imul(a ^ (a >>> 15) ^ code, 0x85ebca6b);
      b = Math.imul(b ^ (b >>> 13) ^ code, 0xc2b2ae35);
      c = Math.imul(c ^ (c >>> 16) ^ code, 0x9e3779b1);
    }
    this.#print[0] = a;
    this.#print[1] = b;
    this.#print[2] = c;
  }

  #matches(entry: number): boolean {
    const page = this.#pages[entry >>> PAGE_BITS];
    const at = (entry % PAGE_ENTRIES) * FIELDS + FINGERPRINT;
    return page[at] === this.#print[0] && page[at + 1] === this.#print[1] && page[at + 2] === this.#print[2];
  }

  /** The slot of the current fingerprint, or the empty one where it belongs. */
  #slot(): number {
    const slots = this.#slots;
    const hash = this.#print[0];
    for (let slot = homeSlot(hash, slots); ; slot = (slot + 1) & (slots.length - 1)) {
      const entry = entryIn(slots[slot]);
      if (entry < 0 || (slots[slot] === slotValue(entry, hash) && this.#matches(entry))) return slot;
    }
  }

  #grow(): void {
    const slots = new Int32Array(this.#slots.length * 4);
    for (let entry = 0; entry < this.size; entry++) {
      const hash = this.get(entry, FINGERPRINT);
      let slot = homeSlot(hash, slots);
      while (slots[slot] !== 0) slot = (slot + 1) & (slots.length - 1);
      slots[slot] = slotValue(entry, hash);
    }
    this.#slots = slots;
  }
}

const slotValue = (entry: number, hash: number): number => (hash << ENTRY_BITS) | (entry + 1);
const entryIn = (value: number): number => (value & ENTRY_MASK) - 1;

/** From the top bits, which a multiplication mixes best. */
function homeSlot(hash: number, slots: Int32Array): number {
  return hash >>> (Math.clz32(slots.length) + 1);
}

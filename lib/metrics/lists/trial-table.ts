// The fields of an entry. The fingerprint takes three.
const FINGERPRINT = 0;
export const LINE = 3;
export const GROUP = 4;
export const SCORE_LINE = 5;
const FIELDS = 6;

type Field = typeof LINE | typeof GROUP | typeof SCORE_LINE;

const PAGE_BITS = 12;
const PAGE_ENTRIES = 1 << PAGE_BITS;
const MAX_LOAD = 0.7;
const [SPACE, SLASH, BACKSLASH] = [...' /\\'].map((character) => character.charCodeAt(0));

/**
 * Trials by name, in 24 bytes each and a slot, however long the names: it keeps a 96-bit fingerprint in their place. A
 * Map of ten million names would take gigabytes.
 */
export class TrialTable {
  size = 0;
  readonly #pages: Int32Array[] = [];
  /** Open addressing. A slot holds an entry's index + 1. */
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
    return (this.#lastFound = next < this.size && this.#matches(next) ? next : this.#slots[this.#slot()] - 1);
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
      this.#slots[slot] = ++this.size;
    }
    return this.#slots[slot] - 1;
  }

  #fingerprint(model: string, test: string, kind: number): void {
    const print = this.#print;
    print[0] = print[1] = print[2] = kind + 1;
    if (model !== '') this.#absorb(model);
    this.#absorb(test);
  }

  /** Mixes in the name and a space. A path is the same with either slash, and with accents composed or not. */
  #absorb(name: string, composed = false): void {
    let a = this.#print[0];
    let b = this.#print[1];
    let c = this.#print[2];
    for (let i = 0; i <= name.length; i++) {
      let code = i < name.length ? name.charCodeAt(i) : SPACE;
      if (code > 0x7f && !composed) return this.#absorb(name.normalize(), true);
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
    let slot = homeSlot(this.#print[0], slots);
    while (slots[slot] !== 0 && !this.#matches(slots[slot] - 1)) slot = (slot + 1) & (slots.length - 1);
    return slot;
  }

  #grow(): void {
    const slots = new Int32Array(this.#slots.length * 4);
    for (let entry = 0; entry < this.size; entry++) {
      let slot = homeSlot(this.#pages[entry >>> PAGE_BITS][(entry % PAGE_ENTRIES) * FIELDS + FINGERPRINT], slots);
      while (slots[slot] !== 0) slot = (slot + 1) & (slots.length - 1);
      slots[slot] = entry + 1;
    }
    this.#slots = slots;
  }
}

/** From the top bits, which a multiplication mixes best. */
function homeSlot(hash: number, slots: Int32Array): number {
  return hash >>> (Math.clz32(slots.length) + 1);
}

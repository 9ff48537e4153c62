import { Deserializer, Serializer } from 'node:v8';

// V8's structured clone, with the typed arrays stored after it at aligned offsets. Decoding then gives views of the
// file's bytes, where v8.deserialize would copy every array that happens to be misaligned.
//   uint32 length of the clone | the clone | padding | each array, padded

const ALIGNMENT = 64;
const HEADER_BYTES = 4;

const VIEWS = [
  Float32Array,
  Float64Array,
  Int8Array,
  Int16Array,
  Int32Array,
  Uint8Array,
  Uint8ClampedArray,
  Uint16Array,
  Uint32Array,
  BigInt64Array,
  BigUint64Array,
  DataView,
];

type ViewConstructor = (new (buffer: ArrayBufferLike, offset: number, length: number) => ArrayBufferView) & {
  BYTES_PER_ELEMENT?: number;
};

const aligned = (offset: number): number => Math.ceil(offset / ALIGNMENT) * ALIGNMENT;

class Encoder extends Serializer {
  readonly arrays: { view: ArrayBufferView; offset: number }[] = [];
  arrayBytes = 0;

  declare _setTreatArrayBufferViewsAsHostObjects: (flag: boolean) => void;

  _writeHostObject(view: ArrayBufferView): void {
    const kind = VIEWS.findIndex((View) => view instanceof View);
    if (kind < 0) throw new TypeError(`${view.constructor.name} cannot be stored`);
    for (const field of [kind, this.arrayBytes, view.byteLength]) this.writeUint32(field);
    this.arrays.push({ view, offset: this.arrayBytes });
    this.arrayBytes = aligned(this.arrayBytes + view.byteLength);
  }
}

class Decoder extends Deserializer {
  constructor(
    clone: Buffer,
    readonly arrays: Buffer,
  ) {
    super(clone);
  }

  _readHostObject(): ArrayBufferView {
    const [kind, offset, bytes] = [this.readUint32(), this.readUint32(), this.readUint32()];
    const View: ViewConstructor = VIEWS[kind];
    return new View(this.arrays.buffer, this.arrays.byteOffset + offset, bytes / (View.BYTES_PER_ELEMENT ?? 1));
  }
}

export function encodeArtefact(content: unknown): Buffer {
  const encoder = new Encoder();
  encoder._setTreatArrayBufferViewsAsHostObjects(true);
  encoder.writeHeader();
  encoder.writeValue(content);
  const clone = encoder.releaseBuffer();
  const start = aligned(HEADER_BYTES + clone.length);
  const bytes = Buffer.alloc(start + encoder.arrayBytes);
  bytes.writeUInt32LE(clone.length);
  bytes.set(clone, HEADER_BYTES);
  for (const { view, offset } of encoder.arrays)
    bytes.set(new Uint8Array(view.buffer, view.byteOffset, view.byteLength), start + offset);
  return bytes;
}

/** `bytes` must start at a multiple of 8, as a Buffer read from a file does. */
export function decodeArtefact(bytes: Buffer): unknown {
  const end = HEADER_BYTES + bytes.readUInt32LE();
  const decoder = new Decoder(bytes.subarray(HEADER_BYTES, end), bytes.subarray(aligned(end)));
  decoder.readHeader();
  return decoder.readValue();
}

/** A cyclic redundancy check, high bit first and starting from 0, as FLAC and Ogg use. Node's is bit-reversed. */
export function checksum(bits: number, polynomial: number): (bytes: Uint8Array, start: number, end: number) => number {
  const table = Int32Array.from({ length: 256 }, (_, byte) => {
    let remainder = byte << 24;
    for (let bit = 0; bit < 8; bit++) remainder = (remainder << 1) ^ (remainder < 0 ? polynomial << (32 - bits) : 0);
    return remainder;
  });
  return (bytes, start, end) => {
    let remainder = 0;
    for (let at = start; at < end; at++) remainder = (remainder << 8) ^ table[(remainder >>> 24) ^ bytes[at]];
    return remainder >>> (32 - bits);
  };
}

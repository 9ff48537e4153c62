import { digestOf } from './digest.js';

// File systems allow 255, of which an extension and a temporary file's suffix take some.
const MAX_NAME_BYTES = 200;

// Ids stand in score files, Kaldi lists and file names. All but letters, digits and "_" is percent-encoded, so "-"
// and "." can separate the parts.

const percentEncode = (character: string): string =>
  Buffer.from(character).toString('hex').toUpperCase().replace(/../g, '%$&');

const encodePart = (name: string): string => name.replace(/[^\p{L}\p{M}\p{N}_]/gu, percentEncode);

export function idOf(...parts: string[]): string {
  return parts.map(encodePart).join('-');
}

/** The speaker whose name begins a model's or a recording's id. */
export function speakerOfId(id: string): string {
  return decodeURIComponent(id.split('-', 1)[0]);
}

/** An id as a file's name. A long sentence, in a script of three bytes a letter, does not fit in one. */
export function shortEnough(id: string): string {
  return Buffer.byteLength(id) <= MAX_NAME_BYTES ? id : digestOf(id);
}

/** For a name that stands alone, and so can keep its hyphens. */
export function fileNameOf(name: string): string {
  return shortEnough(idOf(...name.split('-')));
}

export function conditionId({ attack, trainSize }: { attack: string; trainSize: number | null }): string {
  return fileNameOf(attack) + (trainSize === null ? '' : `.${trainSize}`);
}

export function spoofId(recordingId: string, targetId: string, condition: string): string {
  return `${recordingId}.as.${targetId}.${condition}`;
}

/** A text-independent model has no phrase. */
export function modelId(speaker: string, phrase: string): string {
  return phrase === '' ? idOf(speaker) : idOf(speaker, phrase);
}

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

/** For a name that stands alone, and so can keep its hyphens. */
export function fileNameOf(name: string): string {
  return idOf(...name.split('-'));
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

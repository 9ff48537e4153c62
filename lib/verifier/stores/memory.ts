import { firstIndex } from '../../metrics/search.js';
import type { ListedVoiceprint, OpenedStore, Parts } from './store.js';

/** Keeps records until the process ends. */
export function memoryStore(): OpenedStore {
  const records = new Map<string, Parts>();
  // May hold deleted ids, up to half of it, so that deleting while listing does not sort again for each page.
  let sortedIds: string[] | undefined;

  return {
    get: (id) => Promise.resolve(records.get(id)),

    // eslint-disable-next-line @typescript-eslint/require-await -- a throw from `change` must become a rejection
    async update(id, change) {
      const record = records.get(id);
      const changed = change(record?.state);
      if (changed === undefined) return;
      if (!record || (sortedIds && sortedIds.length > 2 * records.size)) sortedIds = undefined;
      if (!changed) return void records.delete(id);
      // A small Buffer is a view that would keep a whole slab of Node's pool alive.
      const copies = Object.entries(changed).map(([name, bytes]) => [name, new Uint8Array(bytes)] as const);
      records.set(id, { ...record, ...Object.fromEntries(copies) } as Parts);
    },

    list(after, limit) {
      const ids = (sortedIds ??= [...records.keys()].sort());
      const start = firstIndex(ids.length, (index) => ids[index] > after);
      const page: ListedVoiceprint[] = [];
      for (let index = start; index < ids.length && page.length < limit; index++) {
        const record = records.get(ids[index]);
        if (record) page.push({ id: ids[index], voiceprint: record.voiceprint });
      }
      return Promise.resolve(page);
    },

    close: () => Promise.resolve(),
  };
}

import type { Attack } from '../attack/attack.js';
import { createAttack } from '../attack/attacks.js';
import type { Countermeasure } from '../defence/countermeasure.js';
import { builtInCountermeasures } from '../defence/countermeasures.js';
import { memoised } from '../runtime/collections.js';
import { invalidArgument } from '../runtime/error.js';
import type { System } from '../speaker/system.js';
import { builtInSystems } from '../speaker/systems.js';
import { UNHEARD_REPLAY, type Setup } from './plan/plan.js';
import { importCountermeasure, importSystem } from './plugins.js';

/** The live objects that a setup describes. Each thread makes its own. */
export interface Tools {
  systems: System[];
  countermeasures: Countermeasure[];
  /** A user's module may hold on to the audio that it is given. */
  hasPlugins: boolean;
  attack: (name: string) => Promise<Attack>;
}

export async function createTools(setup: Setup): Promise<Tools> {
  const builtIn = builtInSystems(setup.recipe, setup.model?.path);
  const systems = await Promise.all(
    setup.systems.map(async (system) => {
      if (typeof system !== 'string') return importSystem(system);
      const create = builtIn.get(system);
      if (!create)
        throw invalidArgument(`one of ${[...builtIn.keys()].join(', ')}, or a .js module`, 'systems', system);
      return create();
    }),
  );
  // Names become folder names, which some file systems compare without case.
  const names = systems.map(({ name }) => name.toLowerCase());
  const repeated = names.find((name, index) => names.indexOf(name) < index);
  if (repeated) throw invalidArgument('different names', 'systems', `${repeated}, twice`);

  return {
    systems,
    countermeasures: [
      ...(setup.defences ? await builtInCountermeasures(setup.detector?.path) : []),
      ...(await Promise.all(setup.countermeasures.map(importCountermeasure))),
    ],
    hasPlugins: setup.countermeasures.length > 0 || setup.systems.some((system) => typeof system !== 'string'),
    attack: memoised((name: string) => createAttack(name === UNHEARD_REPLAY ? 'replay' : name, setup.attackSettings)),
  };
}

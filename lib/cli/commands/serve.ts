import { dirname, resolve } from 'node:path';
import { InvalidArgumentError, Option, type Command } from 'commander';
import { messageOf, VoxproofError } from '../../runtime/error.js';
import { keyFromFile } from '../../service/key-file.js';
import { checkedKey } from '../../service/keys.js';
import { createVerifier, type Verifier } from '../../verifier/index.js';
import { integer, threadsOption } from '../options.js';
import {
  verifierOptions,
  withPolicyOptions,
  withStoreOptions,
  type PolicyOptions,
  type StoreOptions,
} from '../verifier-options.js';

interface Options extends StoreOptions, PolicyOptions {
  host: string;
  port: number;
  keyFile?: string;
  threads?: number;
  maxPending?: number;
  logLevel: string;
}

const SIGNALS = ['SIGINT', 'SIGTERM'];

/** Node would take an empty one, as from an unset shell variable, for every interface. */
function address(text: string): string {
  if (text.trim() !== '') return text.trim();
  throw new InvalidArgumentError('Expected an address, such as 127.0.0.1.');
}

function keyInEnvironment(name: string): string | undefined {
  return name in process.env ? checkedKey(process.env[name], name) : undefined;
}

/** After the first, a signal ends the process at once. */
function firstSignal(): Promise<void> {
  return new Promise((resolve) => {
    const stop = (): void => {
      for (const signal of SIGNALS) process.off(signal, stop);
      resolve();
    };
    for (const signal of SIGNALS) process.on(signal, stop);
  });
}

async function serve(verifier: Verifier, options: Options): Promise<void> {
  const { host, port, store, maxPending, logLevel } = options;
  const { keyFile = resolve(store.includes('://') ? '.' : dirname(store), 'voxproof.key') } = options;
  const givenKey = keyInEnvironment('VOXPROOF_API_KEY');
  const verifyKey = keyInEnvironment('VOXPROOF_VERIFY_KEY');
  const apiKey = givenKey ?? (await keyFromFile(keyFile));

  const { createServer } = await import('../../service/index.js');
  const server = await createServer({ verifier, apiKey, verifyKey, maxPending, logger: { level: logLevel } });
  const stopped = firstSignal();
  const url = await server.listen({ host, port }).catch((cause: unknown) => {
    throw new VoxproofError('INVALID_ARGUMENT', `Cannot listen on that --host and --port: ${messageOf(cause)}`);
  });
  console.error(`Serving ${url}/ with the API key in ${givenKey ? 'VOXPROOF_API_KEY' : keyFile}`);
  await stopped;
  server.log.info('finishing the requests in flight');
  await server.close();
}

export function define(command: Command): void {
  withPolicyOptions(withStoreOptions(command))
    .description('serve the verifier over HTTP; VOXPROOF_API_KEY and VOXPROOF_VERIFY_KEY hold the keys')
    .option('--host <address>', 'where to listen; 0.0.0.0 is every interface', address, '127.0.0.1')
    .option('--port <n>', '0 picks a free one', integer(0, 65_535), 8080)
    .option('--key-file <file>', 'used without VOXPROOF_API_KEY; made if missing (default: voxproof.key by the store)')
    .addOption(threadsOption())
    .option('--max-pending <n>', 'requests in hand before a 503 (default: 64 a thread)', integer(1, 1_000_000))
    .addOption(
      new Option('--log-level <level>', 'of the JSON lines on standard output')
        .choices(['info', 'error', 'silent'])
        .default('info'),
    )
    .action(async (options: Options) => {
      const verifier = await createVerifier({ ...verifierOptions(options), threads: options.threads });
      await serve(verifier, options).finally(() => verifier.close());
    });
}

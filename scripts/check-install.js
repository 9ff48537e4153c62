// Installs the package as a user would, outside the checkout, with no install scripts and no compiler, and uses it.
//   npm run check:install -- [--tarball FILE] [--node PROGRAM]... [--emulated PROGRAM]... [--compile]
// docs/install.md explains the options.
import assert from 'node:assert/strict';
import { spawnSync } from 'node:child_process';
import fs from 'node:fs';
import { tmpdir } from 'node:os';
import { join, resolve } from 'node:path';
import { parseArgs } from 'node:util';

const { values: options } = parseArgs({
  options: {
    tarball: { type: 'string' },
    node: { type: 'string', multiple: true, default: [process.execPath] },
    emulated: { type: 'string', multiple: true, default: [] },
    compile: { type: 'boolean' },
  },
});
// The largest difference between CPUs, as a share of a result's largest value.
const TOLERANCE = 1e-3;

const checkout = process.cwd();
const scratch = fs.realpathSync(fs.mkdtempSync(join(tmpdir(), 'voxproof-install-')));
process.on('exit', () => fs.rmSync(scratch, { recursive: true, force: true }));
const project = join(scratch, 'a project');
const installed = join(project, 'node_modules/voxproof');

const readJson = (path) => JSON.parse(fs.readFileSync(path, 'utf8'));
const megabytes = (bytes) => `${(bytes / 1e6).toFixed(1)} MB`;

function step(name, check) {
  const start = performance.now();
  const note = check();
  console.log(`ok  ${name}${note ? `: ${note}` : ''} (${((performance.now() - start) / 1000).toFixed(1)} s)`);
}

function run(program, args, settings) {
  const result = spawnSync(program, args, { cwd: project, encoding: 'utf8', maxBuffer: 2 ** 26, ...settings });
  assert.equal(result.status, 0, `${program} ${args.join(' ')}\n${result.error ?? result.stdout + result.stderr}`);
  return result.stdout;
}

const npm = (args, settings) => run(process.execPath, [process.env.npm_execpath, ...args], settings);

/** Settings for `run` under which the only program on PATH is this Node. */
function onlyNode(node = process.execPath) {
  const folder = fs.mkdtempSync(join(scratch, 'bin-'));
  fs.symlinkSync(resolve(node), join(folder, process.platform === 'win32' ? 'node.exe' : 'node'));
  const kept = Object.entries(process.env).filter(([name]) => !/^(PATH$|NODE_PATH$|VOXPROOF_)/i.test(name));
  return { env: { ...Object.fromEntries(kept), PATH: folder } };
}

function pack() {
  npm(['pack', '--ignore-scripts', '--pack-destination', scratch], { cwd: checkout });
  return fs.readdirSync(scratch).find((name) => name.endsWith('.tgz'));
}

function install() {
  const tarball = options.tarball ? resolve(options.tarball) : join(scratch, pack());
  fs.cpSync('test/install/consumer', project, { recursive: true });
  fs.writeFileSync(join(project, 'package.json'), '{}');
  npm(['install', '--ignore-scripts', '--prefer-offline', '--no-audit', tarball], onlyNode());
  const files = fs.readdirSync(join(project, 'node_modules'), { recursive: true, withFileTypes: true });
  const bytes = files.reduce(
    (sum, file) => sum + (file.isFile() && fs.statSync(join(file.parentPath, file.name)).size),
    0,
  );
  return `tarball ${megabytes(fs.statSync(tarball).size)}, node_modules ${megabytes(bytes)}`;
}

function auditPackages() {
  const packages = Object.entries(readJson(join(project, 'node_modules/.package-lock.json')).packages);
  for (const [path, { license, hasInstallScript }] of packages) {
    assert.ok(license && !/(?<!L)GPL/.test(license), `${path} has the licence ${license}`);
    const compiles = fs.existsSync(join(project, path, 'binding.gyp'));
    assert.ok(!hasInstallScript && !compiles, `${path} runs something when installed`);
  }
  return `${packages.length} packages under ${[...new Set(packages.map(([, { license }]) => license))].sort().join(', ')}`;
}

function checkTypes() {
  const subpaths = Object.keys(readJson(join(installed, 'package.json')).exports).filter(
    (path) => !path.endsWith('.json'),
  );
  const everything = subpaths.map((path, index) => `export * as part${index} from 'voxproof${path.slice(1)}';\n`);
  const source = fs.readFileSync(join(project, 'types.ts'), 'utf8') + everything.join('');
  const files = ['types.mts', 'types.cts'];
  for (const file of files) fs.writeFileSync(join(project, file), source);
  fs.mkdirSync(join(project, 'node_modules/@types'), { recursive: true });
  const nodeTypes = join(project, 'node_modules/@types/node');
  if (!fs.existsSync(nodeTypes)) fs.symlinkSync(resolve('node_modules/@types/node'), nodeTypes, 'junction');
  const flags = '--noEmit --strict --exactOptionalPropertyTypes --module nodenext --lib es2023 --types node';
  run(process.execPath, [resolve('node_modules/typescript/bin/tsc'), ...flags.split(' '), ...files]);
}

function checkDemo(settings) {
  const out = fs.mkdtempSync(join(project, 'demo-'));
  run(join('..', 'node_modules', '.bin', 'voxproof'), ['demo'], {
    ...settings,
    cwd: out,
    shell: process.platform === 'win32',
  });
  assert.ok(fs.existsSync(join(out, 'voxproof-demo/report.html')));
  const baselines = readJson(join(out, 'voxproof-demo/results.json')).rows.filter(({ attack }) => attack === 'none');
  assert.ok(baselines.length > 0 && baselines.every(({ eer }) => eer < 0.25), 'The demo has high error rates');
}

function compareKernels(settings) {
  const [expected, actual] = [onlyNode(), settings].map((each) => JSON.parse(run('node', ['kernels.mjs'], each)));
  const differences = Object.entries(expected).map(([name, values]) => {
    assert.equal(actual[name].length, values.length);
    const largest = Math.max(...values.map((value, index) => Math.abs(value - actual[name][index])));
    const share = largest / Math.max(...values.map(Math.abs));
    assert.ok(share < TOLERANCE, `${name} differs by ${share}`);
    return `${name} ${share.toExponential(0)}`;
  });
  return differences.join(', ');
}

function checkRemedy() {
  const prebuilds = join(installed, 'prebuilds');
  for (const name of fs.readdirSync(prebuilds).filter((name) => name !== 'binding.gyp')) {
    fs.rmSync(join(prebuilds, name), { recursive: true });
  }
  const { stderr } = spawnSync(process.execPath, ['kernels.mjs'], { cwd: project, encoding: 'utf8' });
  assert.match(stderr, /ADDON_UNAVAILABLE/);
  const [remedy] = stderr.match(/(?<=^ {2})npm run .*/m);
  if (!options.compile) return;
  run(remedy, [], { shell: true });
  run('node', ['example.mjs'], onlyNode());
}

step('install', install);
step('no GPL package and no install script', auditPackages);
step('types, as ESM and CommonJS', checkTypes);
for (const node of [...options.node, ...options.emulated]) {
  const settings = onlyNode(node);
  const name = run('node', ['-p', '`Node ${process.versions.node} on ${process.arch}`'], settings).trim();
  for (const script of ['exports.cjs', 'example.mjs', 'missing-peers.mjs']) {
    step(`${name}: ${script}`, () => void run('node', [script], settings));
  }
  if (options.emulated.includes(node)) step(`${name}: differences from this CPU`, () => compareKernels(settings));
  else step(`${name}: demo`, () => checkDemo(settings));
}
step(options.compile ? 'the remedy for a failed load works' : 'a failed load names its remedy', checkRemedy);

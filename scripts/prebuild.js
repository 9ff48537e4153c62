// Fills prebuilds/, which ships in the package.
//   host     copies the addons that `npm run build` made
//   cross    builds for the other glibc architecture, if its cross compiler is installed
//   verify   fails unless both glibc prebuilds are there, and load wherever Node 20 does
import { execFileSync, spawnSync } from 'node:child_process';
import { copyFileSync, existsSync, mkdirSync, readdirSync, rmSync, symlinkSync } from 'node:fs';
import { createRequire } from 'node:module';
import { join } from 'node:path';

const TOOL_PREFIXES = { x64: 'x86_64-linux-gnu-', arm64: 'aarch64-linux-gnu-' };
// What Node 20 itself asks of a system.
const NEWEST_VERSIONS = { GLIBC: '2.28', GLIBCXX: '3.4.25', CXXABI: '1.3.11' };

const addonsIn = (folder) => (existsSync(folder) ? readdirSync(folder).filter((name) => name.endsWith('.node')) : []);
const compareVersions = new Intl.Collator('en', { numeric: true }).compare;

function stage(built, folder, toolPrefix = '') {
  rmSync(folder, { recursive: true, force: true });
  mkdirSync(folder, { recursive: true });
  for (const name of addonsIn(built)) {
    copyFileSync(join(built, name), join(folder, name));
    if (process.platform === 'win32') continue;
    execFileSync(`${toolPrefix}strip`, [process.platform === 'darwin' ? '-Sx' : '--strip-all', join(folder, name)]);
  }
}

async function host() {
  const { platformName } = await import('../dist/runtime/addon.js');
  stage('build/Release', `prebuilds/${platformName()}`);
  // At the package's root, it would make a user's `npm ci` compile. `npm run compile` puts it back.
  copyFileSync('binding.gyp', 'prebuilds/binding.gyp');
}

function crossBuild(arch, toolPrefix) {
  const folder = `prebuilds/linux-${arch}`;
  rmSync(folder, { recursive: true, force: true });
  if (spawnSync(`${toolPrefix}g++`, ['--version']).error) {
    console.error(`Leaving out ${folder}: ${toolPrefix}g++ is not installed`);
    return;
  }
  // node-gyp builds only beside binding.gyp, so links give this architecture a project of its own.
  const project = `build-${arch}`;
  mkdirSync(project, { recursive: true });
  for (const name of ['binding.gyp', 'native', 'scripts']) {
    if (!existsSync(join(project, name))) symlinkSync(join('..', name), join(project, name));
  }
  const nodeGyp = createRequire(import.meta.url).resolve('node-gyp/bin/node-gyp.js');
  execFileSync(process.execPath, [nodeGyp, 'configure', 'build', `--arch=${arch}`, '--jobs=max', '--loglevel=warn'], {
    cwd: project,
    env: { ...process.env, CXX: `${toolPrefix}g++`, AR: `${toolPrefix}ar` },
    stdio: ['ignore', process.stderr, process.stderr],
  });
  stage(`${project}/build/Release`, folder, toolPrefix);
}

function cross() {
  if (process.platform !== 'linux') return;
  for (const [arch, toolPrefix] of Object.entries(TOOL_PREFIXES)) {
    if (arch !== process.arch) crossBuild(arch, toolPrefix);
  }
}

function refuse(problem) {
  console.error(`Not fit to publish: ${problem} (see docs/install.md)`);
  process.exitCode = 1;
}

function verify() {
  for (const [arch, toolPrefix] of Object.entries(TOOL_PREFIXES)) {
    const folder = `prebuilds/linux-${arch}`;
    const addons = addonsIn(folder);
    if (addons.length === 0) {
      refuse(`${folder} is missing; it needs ${toolPrefix}g++`);
      continue;
    }
    const needs = execFileSync('readelf', ['--version-info', ...addons], { cwd: folder, encoding: 'utf8' });
    for (const [library, allowed] of Object.entries(NEWEST_VERSIONS)) {
      const versions = needs.match(new RegExp(`(?<=\\b${library}_)[\\d.]+`, 'g'));
      const needed = versions.sort(compareVersions).at(-1);
      console.error(`${folder} needs ${library} ${needed}`);
      if (compareVersions(needed, allowed) > 0) refuse(`${library} ${needed} is newer than Node 20's ${allowed}`);
    }
  }
}

await { host, cross, verify }[process.argv[2]]();

// Prints the C++ sources under the named folders of native/. Both binding.gyp and CMakeLists.txt read this list.
import { readdirSync } from 'node:fs';

for (const folder of process.argv.slice(2)) {
  const files = readdirSync(new URL(`../native/${folder}`, import.meta.url), { recursive: true });
  for (const file of files.filter((name) => name.endsWith('.cc')).sort()) {
    console.log(`native/${folder}/${file.replaceAll('\\', '/')}`);
  }
}

import { existsSync, writeFileSync } from 'node:fs';
import { baselinePath, promised, PROMISES } from './baseline/promises';

// It only adds. A line that is gone stays in the baseline, and fails the test.
for (const [name, current] of Object.entries(PROMISES)) {
  const lines = new Set([...(existsSync(baselinePath(name)) ? promised(name) : []), ...current()]);
  writeFileSync(baselinePath(name), `${[...lines].sort().join('\n')}\n`);
}

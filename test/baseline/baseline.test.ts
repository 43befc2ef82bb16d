import { promised, PROMISES } from '../../tools/baseline/promises';

describe.each(Object.keys(PROMISES))('the baseline of %s', (name) => {
  let current;
  const baseline = new Set(promised(name));
  beforeAll(() => {
    current = new Set(PROMISES[name]());
  }, 120_000);

  test('still holds', () => {
    expect([...baseline].filter((line) => !current.has(line))).toEqual([]);
  });

  // `npm run baseline` adds them. A new prop must be optional.
  test('lists everything that is new', () => {
    expect([...current].filter((line) => !baseline.has(line))).toEqual([]);
  });
});

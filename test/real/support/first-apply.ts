import { Kubectl } from './kubectl';
import { objectsIn } from './synthesize';

/** Expects one strict apply to create every object. They are removed afterwards, so that the next apply is a first one too. */
export async function expectFirstApplyToPass(kubectl: Kubectl, yaml: string): Promise<void> {
  const expected = objectsIn(yaml).map(({ metadata }) => `${metadata.name} created`);
  expect(expected).not.toHaveLength(0);
  try {
    const { stdout } = await kubectl.apply(yaml);
    expect(stdout.trim().split('\n').map((line) => line.slice(line.indexOf('/') + 1))).toEqual(expected);
  } finally {
    await kubectl.delete(yaml);
  }
}

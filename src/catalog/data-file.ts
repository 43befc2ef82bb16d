/** A file of `data`, loaded on first use. This module stays out of the bundle, so that the path holds. */
export function dataFile<T>(name: string): T {
  return require(`./data/${name}.json`) as T;
}

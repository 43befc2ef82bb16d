import { isPlainObject, Shape } from '../../core/props/shape';
import { Report } from '../../core/report';

/** Takes the props that only cdk8s has from those that both hosts share. One that is faulty is reported and left out. */
export function splitProps<Props extends object, Key extends keyof Props>(
  props: Props,
  shapes: Record<Key, Shape>,
  report: Report,
): { own: Partial<Pick<Props, Key>>; shared: Omit<Props, Key> } {
  if (!isPlainObject(props)) return { own: {}, shared: props };
  const entries = Object.entries(props);
  const isSound = ([key, value]: [string, unknown]) => {
    const before = report.findings.length;
    if (value !== undefined) shapes[key as Key](value, key, report);
    return report.findings.length === before;
  };
  return {
    own: Object.fromEntries(entries.filter(([key]) => Object.hasOwn(shapes, key)).filter(isSound)) as Partial<Pick<Props, Key>>,
    shared: Object.fromEntries(entries.filter(([key]) => !Object.hasOwn(shapes, key))) as Omit<Props, Key>,
  };
}

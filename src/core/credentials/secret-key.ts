import { dataKey, objectName } from '../props/names';
import { isPlainObject, required, Shape, struct } from '../props/shape';

/** One key of a Secret in the component's namespace. */
export interface SecretKeyRef {
  /** The Secret's name. */
  readonly name: string;
  /** The key within it. */
  readonly key: string;
}

const reference = struct<SecretKeyRef>({ name: required(objectName), key: required(dataKey) });

export const secretKey: Shape = (value, path, report) => {
  // Whoever gives a string here has probably given the credential itself, so it is not shown.
  if (isPlainObject(value)) reference(value, path, report);
  else report.error('prop-invalid', { message: `${path} is not a reference to a Secret`, fix: 'keep the value in a Secret, and give { name, key }', subject: path });
};

import { Manifest } from '../kubectl';

/** Changes rendered objects in place. */
export type Edit = (objects: Manifest[]) => void;

export const containerOf = (objects: Manifest[]): Manifest => objects.find(({ kind }) => kind === 'Deployment' || kind === 'DaemonSet').spec.template.spec.containers[0];

export const addArgs = (...args: string[]): Edit => (objects) => {
  containerOf(objects).args.push(...args);
};

export const dropFlag = (name: string): Edit => (objects) => {
  const container = containerOf(objects);
  container.args = container.args.filter((argument: string) => !argument.startsWith(`--${name}=`));
};

export const setFlag = (name: string, value: string): Edit => inTurn(dropFlag(name), addArgs(`--${name}=${value}`));

export const changeProbe = (httpGet: object): Edit => (objects) => {
  Object.assign(containerOf(objects).livenessProbe.httpGet, httpGet);
};

export const dropProbe: Edit = (objects) => {
  delete containerOf(objects).livenessProbe;
};

export const inTurn = (...edits: Edit[]): Edit => (objects) => edits.forEach((edit) => edit(objects));

export const dropObject = (matches: (object: Manifest) => boolean): Edit => (objects) => {
  objects.splice(0, objects.length, ...objects.filter((object) => !matches(object)));
};

/** Takes one verb on one resource out of every role, and leaves the rest. */
export const deny = (verb: string, resource: string): Edit => (objects) => {
  for (const role of objects.filter(({ rules }) => rules)) {
    role.rules = role.rules
      .flatMap((rule: Manifest) => rule.resources.map((each: string) => (
        { ...rule, resources: [each], verbs: rule.verbs.filter((granted: string) => each !== resource || granted !== verb) })))
      .filter(({ verbs }: Manifest) => verbs.length > 0);
  }
};

import * as pulumi from '@pulumi/pulumi';

/** Runs a program under mocks, and gives what it registered and logged, and its error if any. */
export async function runProgram(program, { preview = false } = {}) {
  const [resources, warnings, errors] = [[], [], []];
  await pulumi.runtime.setMocks({
    newResource: ({ name, inputs }) => ({ id: preview ? undefined : `${name}-id`, state: inputs }),
    call: ({ inputs }) => inputs,
  }, 'project', 'stack', preview);

  const monitor: any = pulumi.runtime.getMonitor();
  const register = monitor.registerResource.bind(monitor);
  monitor.registerResource = (request, callback) => {
    resources.push({
      type: request.getType(),
      name: request.getName(),
      inputs: request.getObject().toJavaScript(),
      parent: request.getParent(),
      provider: request.getProvider(),
      after: request.getDependenciesList().map((urn) => urn.split('::').at(-1)),
      retained: request.getRetainondelete(),
    });
    return register(request, callback);
  };
  const warn = jest.spyOn(require('@pulumi/pulumi/log'), 'warn').mockImplementation(async (message) => void warnings.push(message));
  let result;
  try {
    result = await program();
  } catch (error) {
    errors.push(error.message);
  }
  await require('@pulumi/pulumi/runtime/settings').waitForRPCs();
  warn.mockRestore();
  const created = resources.filter(({ type }) => /^(kubernetes|gcp):/.test(type));
  return { result, resources, created, warnings, error: errors[0], named: (name) => resources.find((resource) => resource.name === name) };
}

/** A value that another resource will produce, and that a preview does not know. */
export function unknown(): pulumi.Output<string> {
  const Output: any = pulumi.Output;
  return new Output([], Promise.resolve(undefined), Promise.resolve(false), Promise.resolve(false), Promise.resolve([]));
}

export const UNKNOWN = pulumi.runtime.unknownValue;
export const isSecret = (value) => value?.[pulumi.runtime.specialSigKey] === pulumi.runtime.specialSecretSig;

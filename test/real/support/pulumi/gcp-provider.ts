// The `gcp` plugin that the engine starts. It passes each call to the test's stand-in for Google Cloud.
import { main } from '@pulumi/pulumi/provider';
import { specialSecretSig, specialSigKey } from '@pulumi/pulumi/runtime/rpc';
import { PROJECT, PROJECT_NUMBER } from '../google/resources';

async function call(method: string, body: object): Promise<any> {
  const revealed = JSON.stringify(body, (_, value) => (value?.[specialSigKey] === specialSecretSig ? value.value : value));
  const response = await fetch(`${process.env.STAND_IN_CLOUD_URL}/${method}`, { method: 'POST', body: revealed });
  if (!response.ok) throw new Error(await response.text());
  return response.json();
}

void main({
  version: require('@pulumi/gcp/package.json').version,

  async create(urn, given) {
    const [, , type, name] = urn.split('::');
    const { id, inputs, outputs } = await call('create', { kind: type.split(':').pop(), inputs: { name, ...given } });
    return { id, outs: { ...inputs, ...given, ...outputs } };
  },

  update: (id) => Promise.reject(new Error(`The stand-in for Google Cloud cannot update ${id}`)),

  delete: (id) => call('delete', { id }),

  async invoke(token, { projectId = PROJECT }) {
    if (token !== 'gcp:organizations/getProject:getProject') throw new Error(`The stand-in for Google Cloud has no ${token}`);
    return { outputs: { id: `projects/${projectId}`, projectId, number: PROJECT_NUMBER } };
  },
}, process.argv.slice(2));

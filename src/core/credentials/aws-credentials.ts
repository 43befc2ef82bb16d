import { joinParts, mountToken, PodParts, secretVariable, variables } from '../kube/pod-parts';
import { Choice, choice, matching, noOptions, required, struct } from '../props/shape';
import { SecretKeyRef, secretKey } from './secret-key';

/** Where an access key is kept. */
export interface AwsAccessKeyOptions {
  /** The access key's id. */
  readonly accessKeyId: SecretKeyRef;
  /** The secret access key. */
  readonly secretAccessKey: SecretKeyRef;
}

/** How a component signs in to AWS. */
export class AwsCredentials {
  /** The node's instance profile, or whatever EKS injects for the service account. */
  public static instanceProfile(): AwsCredentials {
    return new AwsCredentials({ family: 'AwsCredentials', kind: 'instanceProfile', options: undefined });
  }

  /** A role assumed with the service account's token (IRSA). It needs no webhook. */
  public static webIdentity(roleArn: string): AwsCredentials {
    return new AwsCredentials({ family: 'AwsCredentials', kind: 'webIdentity', options: roleArn });
  }

  /** An access key in a Secret. */
  public static accessKey(options: AwsAccessKeyOptions): AwsCredentials {
    return new AwsCredentials({ family: 'AwsCredentials', kind: 'accessKey', options });
  }

  /** @internal */
  public readonly _choice: Choice<'instanceProfile', undefined> | Choice<'webIdentity', string> | Choice<'accessKey', AwsAccessKeyOptions>;

  private constructor(made: AwsCredentials['_choice']) {
    this._choice = made;
  }
}

export const roleArn = matching(/^arn:[a-z-]+:iam::\d{12}:role\/[!-~]+$/, 'a role ARN, such as "arn:aws:iam::111122223333:role/name"');
export const awsRegion = matching(/^[a-z]{2,4}(-[a-z]+)+-\d+$/, 'an AWS region, such as "us-east-1"');

export const awsCredentials = choice('AwsCredentials', {
  instanceProfile: noOptions,
  webIdentity: roleArn,
  accessKey: struct<AwsAccessKeyOptions>({ accessKeyId: required(secretKey), secretAccessKey: required(secretKey) }),
});

export function awsPodParts(credentials: AwsCredentials | undefined, region: string | undefined): PodParts {
  const made = credentials?._choice;
  const located = { env: variables({ AWS_REGION: region }) };
  if (made?.kind === 'webIdentity') {
    const token = mountToken('aws-token', 'sts.amazonaws.com');
    return joinParts(located, token, { env: variables({ AWS_ROLE_ARN: made.options, AWS_WEB_IDENTITY_TOKEN_FILE: token.path }) });
  }
  if (made?.kind === 'accessKey') {
    const { accessKeyId, secretAccessKey } = made.options;
    return joinParts(located, { env: [secretVariable('AWS_ACCESS_KEY_ID', accessKeyId), secretVariable('AWS_SECRET_ACCESS_KEY', secretAccessKey)] });
  }
  return located;
}

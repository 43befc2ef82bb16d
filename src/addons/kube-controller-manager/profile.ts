import { Choice, choice, noOptions } from '../../core/props/shape';
import { AksEngineOptions, aksEngineShape } from './profiles/aks-engine';

/** A set of fixed flags and of defaults. A value of yours that differs from a fixed one is an error. */
export class ControllerManagerProfile {
  /** Fixes no flag and adds none. */
  public static upstream(): ControllerManagerProfile {
    return new ControllerManagerProfile({ family: 'ControllerManagerProfile', kind: 'upstream', options: undefined });
  }

  /** Fixes a loopback address, TLS 1.2 or later, no profiling, and an account for each controller. */
  public static hardened(): ControllerManagerProfile {
    return new ControllerManagerProfile({ family: 'ControllerManagerProfile', kind: 'hardened', options: undefined });
  }

  /** What aks-engine gives the controller manager on Azure and Azure Stack, corrected for the version. */
  public static aksEngine(options: AksEngineOptions = {}): ControllerManagerProfile {
    return new ControllerManagerProfile({ family: 'ControllerManagerProfile', kind: 'aksEngine', options });
  }

  /** @internal */
  public readonly _choice: Choice<'upstream' | 'hardened', undefined> | Choice<'aksEngine', AksEngineOptions>;

  private constructor(made: ControllerManagerProfile['_choice']) {
    this._choice = made;
  }
}

export const profileShape = choice('ControllerManagerProfile', { upstream: noOptions, hardened: noOptions, aksEngine: aksEngineShape });

import { runCommand } from './support/command';
import { Daemon } from './support/daemon';

jest.mock('node:fs', () => ({ readFileSync: () => 'Inter-| Receive\n face |bytes\n    lo: 0\n  eth0: 0\n' }));

describe('beside an interface other than loopback', () => {
  test('no daemon starts', () => {
    expect(() => new Daemon('true', [])).toThrow('other than loopback (eth0)');
  });

  test('no command runs', async () => {
    await expect(runCommand('true', [])).rejects.toThrow('other than loopback (eth0)');
  });
});

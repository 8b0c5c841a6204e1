import { downloadAndUnzipVSCode } from '@vscode/test-electron';
import { afterEach, beforeEach, describe, expect, it, vi } from 'vitest';
import { runApiSuite } from '../../tools/editor/api-suite';
import { findCodeServer } from '../../tools/editor/programs';
import { runEditorSuites } from '../../tools/editor/suites';

vi.mock('@vscode/test-electron', () => ({ downloadAndUnzipVSCode: vi.fn() }));
vi.mock('../../tools/build', () => ({ build: vi.fn() }));
vi.mock('../../tools/package', () => ({}));
vi.mock('../../tools/editor/api-suite', () => ({ runApiSuite: vi.fn() }));
vi.mock('../../tools/editor/programs', () => ({ findChromium: vi.fn(), findCodeServer: vi.fn() }));

const FILE = 'test/editor/api/hover.test.ts';

describe('the choice of an editor for the tests', () => {
  beforeEach(() => {
    vi.stubEnv('DISPLAY', ':0').stubEnv('CI', '').stubEnv('PLYLINE_EDITOR', '');
    vi.spyOn(console, 'log').mockReturnValue();
    vi.spyOn(console, 'error').mockReturnValue();
    vi.mocked(downloadAndUnzipVSCode).mockRejectedValue(new Error('offline'));
    vi.mocked(runApiSuite).mockResolvedValue({ passed: 1, failed: 0, skipped: 0 });
  });
  afterEach(() => void vi.resetAllMocks().unstubAllEnvs());

  it('is the desktop where that can be downloaded', async () => {
    vi.mocked(downloadAndUnzipVSCode).mockResolvedValue('desktop');
    await runEditorSuites([FILE]);
    expect(runApiSuite).toHaveBeenCalledWith([FILE], 'desktop');
  });

  it('is code-server where it cannot', async () => {
    await runEditorSuites([FILE]);
    expect(runApiSuite).toHaveBeenCalledWith([FILE], undefined);
  });

  it('tries no download when code-server is asked for', async () => {
    vi.stubEnv('PLYLINE_EDITOR', 'code-server');
    await runEditorSuites([FILE]);
    expect(downloadAndUnzipVSCode).not.toHaveBeenCalled();
  });

  it('says what it skipped and why where there is neither, which in CI is a failure', async () => {
    vi.mocked(findCodeServer).mockImplementation(() => {
      throw new Error('No conda.');
    });
    expect(await runEditorSuites([FILE])).toEqual({ passed: 0, failed: 0, skipped: 1 });
    expect(console.error).toHaveBeenCalledWith(expect.stringContaining(`No conda.\n${FILE}`));
    vi.stubEnv('CI', 'true');
    expect(await runEditorSuites([FILE])).toEqual({ passed: 0, failed: 1, skipped: 0 });
  });
});

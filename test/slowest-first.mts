import { BaseSequencer, type TestSpecification } from 'vitest/node';

/** Each takes as long as many others together, so it must not be the one that is left running at the end. */
const SLOWEST = ['/project/install.test.ts', '/editor/ui/board.test.ts'];

export class SlowestFirst extends BaseSequencer {
  override async sort(files: TestSpecification[]): Promise<TestSpecification[]> {
    const isSlow = ({ moduleId }: TestSpecification): number => Number(SLOWEST.some((end) => moduleId.endsWith(end)));
    return (await super.sort(files)).sort((a, b) => isSlow(b) - isSlow(a));
  }
}

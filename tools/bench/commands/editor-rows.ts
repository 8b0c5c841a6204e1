// The editor's commands, in the order in which they are timed, with the cursor on a move. A new one needs one row here.

export interface EditorRow {
  readonly command: string;
  /** What to do with a picker or a dialog that it opens: take the first answer, or leave. */
  readonly picker?: 'accept' | 'dismiss';
  /** It would search for hours on a large file, so it is stopped after a while. Only its stalls mean anything. */
  readonly isStopped?: boolean;
  /** How many characters after the cursor are selected. */
  readonly selects?: number;
  /** The row fails unless the text has changed, as it has not where the editor calls the command off. */
  readonly edits?: boolean;
}

/** It is also timed on a file whose games are all annotated. */
export const REMOVAL = 'plyline.removeAnnotations';

export const EDITOR_ROWS: readonly EditorRow[] = [
  { command: 'plyline.copyFen' },
  { command: 'plyline.goToGame', picker: 'dismiss' },
  { command: 'plyline.openBoard' },
  { command: 'plyline.searchToDepth', picker: 'dismiss' },
  { command: 'plyline.reviewGame' },
  { command: 'plyline.showSummary', picker: 'dismiss' },
  { command: 'plyline.nextMistake' },
  { command: 'plyline.previousMistake' },
  { command: 'plyline.clearReview' },
  { command: 'plyline.annotateGame' },
  { command: REMOVAL },
  { command: 'plyline.annotateSelection' },
  { command: 'plyline.annotateWithOptions', picker: 'accept', isStopped: true },
  { command: 'plyline.annotateFile', isStopped: true },
  { command: 'plyline.showInsights', picker: 'accept', isStopped: true },
  { command: 'plyline.makePuzzles', picker: 'accept', isStopped: true },
  { command: 'plyline.stop' },
  { command: 'plyline.drill' },
  { command: 'plyline.useAsRepertoire', picker: 'accept' },
  { command: 'plyline.checkRepertoire', picker: 'accept', isStopped: true },
  { command: 'plyline.prepareForOpponent', picker: 'dismiss' },
  { command: 'plyline.mergeGames', picker: 'dismiss' },
  { command: 'plyline.mergeConflicts' },
  { command: 'plyline.exportHtml', picker: 'accept' },
  { command: 'editor.action.formatDocument', edits: true },
  { command: 'undo', edits: true },
  { command: 'editor.action.formatSelection', selects: 80_000, edits: true },
  { command: 'plyline.convert' },
  { command: 'plyline.openAsBoard' },
];

/** These read no document. */
export const WITHOUT_INPUT: readonly string[] = [
  'plyline.selectEngine',
  'plyline.selectAlgorithm',
  'plyline.showLog',
  'plyline.openSample',
  'plyline.openManual',
  'plyline.openSuitePosition',
  'plyline.openVariable',
  'plyline.openAsText',
  'plyline.fetchGames',
  'plyline.setUpGit',
];

// The one path of Review and Annotate: games are reviewed on every core, and each command does its own with the results.

import * as vscode from 'vscode';
import type { AnnotateOptions } from '../../analysis/annotate/annotate';
import type { Reviewed } from '../../analysis/reviewer/reviewer';
import { type Anchor, followAnchors } from '../../language/anchors';
import { gamesOf } from '../../language/document-games';
import type { EditorDocument } from '../documents/document';
import type { Engines } from '../engines/service';
import { firstNote, showWarning } from '../notify';
import { type Batch, type BatchPlan, type Ending, inTurns, runBatch } from './batch';
import type { Choices } from './settings';
import type { Target } from './targets';

/** Its `last` step runs while the games are still being followed. */
export interface Listener extends Pick<BatchPlan, 'label' | 'last'> {
  /** False calls the run off. */
  begin?(): Promise<boolean>;
  /** The user may be typing, so a game is found again by its first character whenever it is needed. */
  onReviewed(anchor: Anchor, reviewed: Reviewed): void;
}

/** A game with its length when the run began, as a measure of the work. */
type WeighedAnchor = Anchor & { readonly weight: number };

export class ReviewRun {
  readonly options: AnnotateOptions & Choices;
  private readonly notes: string[] = [];

  constructor(
    readonly target: Target,
    private readonly engines: Engines,
    choices: Choices & Pick<AnnotateOptions, 'citedReasons'>,
  ) {
    // VS Code turns any line end into the document's own.
    this.options = { ...choices, letters: target.document.letters, lineEnd: '\n' };
  }

  /** Goes on until the games are done, the user cancels or the file is closed. */
  async run(listener: Listener): Promise<Ending> {
    const { document, indexes } = this.target;
    const anchors = indexes.map((index) => {
      const { start, end } = gamesOf(document).spanAt(index);
      return { offset: start, lost: false, weight: end - start };
    });
    const following = followAnchors(document, () => anchors);
    try {
      if ((await listener.begin?.()) === false) return 'failed';
      const work = (batch: Batch): Promise<void> => this.review(anchors, batch, listener);
      return await runBatch(this.engines, { ...listener, effort: this.options.effort, work });
    } finally {
      following.dispose();
    }
  }

  private async review(anchors: readonly WeighedAnchor[], batch: Batch, listener: Listener): Promise<void> {
    const { document } = this.target;
    const watcher = vscode.workspace.onDidCloseTextDocument(() => document.isClosed && batch.stop());
    // Each is read as late as can be, with the edits that were made while it waited.
    async function* games(): AsyncGenerator<{ anchor: WeighedAnchor; offset: number; text: string }> {
      for await (const anchor of inTurns(anchors)) yield { anchor, ...gameAtAnchor(document, anchor) };
    }
    const meter = batch.meter(anchors.map(({ weight }) => weight));
    const outcomes = batch.reviewer.reviewAll(games(), this.options, {
      meter,
      weightOf: ({ anchor }) => anchor.weight,
    });
    try {
      for await (const outcome of outcomes) {
        const { source, notice } = outcome;
        if (notice) this.note(notice.message, source.offset + notice.offset);
        if (outcome.kind === 'reviewed') listener.onReviewed(source.anchor, outcome);
      }
    } finally {
      watcher.dispose();
    }
  }

  /** Something to tell the user at the end. */
  note(message: string, offset?: number): void {
    const line = offset === undefined ? '' : `Line ${this.target.document.textDocument.positionAt(offset).line + 1}: `;
    this.notes.push(line + message);
  }

  /** Shows the first note, after `count` if there were several games, and logs the rest. False if there is none. */
  tellNotes(count: string): boolean {
    const note = firstNote(this.notes.splice(0));
    if (!note) return false;
    void showWarning(this.target.indexes.length > 1 ? `${count} ${note}` : note);
    return true;
  }
}

/** The place and the current text of the game that an anchor is in. The text is empty if no game is left. */
export function gameAtAnchor(document: EditorDocument, anchor: Anchor): { offset: number; text: string } {
  const games = gamesOf(document);
  const index = games.indexAt(anchor.offset);
  return index === undefined
    ? { offset: 0, text: '' }
    : { offset: games.spanAt(index).start, text: games.textAt(index) };
}

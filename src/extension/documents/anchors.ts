import type * as vscode from 'vscode';
import * as anchors from '../../language/anchors';
import { documentOf } from './document';

export type { Anchor } from '../../language/anchors';
/** @deprecated Use language/anchors. */
export const followAnchors = (document: vscode.TextDocument, all: () => Iterable<anchors.Anchor>) =>
  anchors.followAnchors(documentOf(document), all);

import { useEffect, useRef, useState } from 'react';

import { graphql } from '../gql';
import { mistake } from '../kit/failure';
import { t } from '../language';
import { useShop } from '../session/shop';
import { piecesOf } from './pieces';

const uploadPiece = graphql(`
  mutation StatementUpload($text: String!) {
    statementUpload(text: $text) {
      id
    }
  }
`);

const mostMebibytes = 30;

/** Sends all of a text but its last piece. A second try with the same text sends only what the server lacks. */
export function useUpload() {
  const { prepare } = useShop();
  const sent = useRef({ text: '', ids: [] as string[] });
  /** From 0 to 1, while pieces are on their way. */
  const [progress, setProgress] = useState<number>();
  const [life] = useState(() => new AbortController());
  useEffect(() => () => life.abort(), [life]);

  const upload = async (text: string) => {
    if (new Blob([text]).size > mostMebibytes * 2 ** 20)
      throw mistake(t('The file has over {most} MB. Download a shorter period.', { most: mostMebibytes }), 'file');
    if (sent.current.text !== text) sent.current = { text, ids: [] };
    const [pieces, { ids }] = [piecesOf(text), sent.current];
    try {
      for (const piece of pieces.slice(ids.length, -1)) {
        life.signal.throwIfAborted();
        setProgress(ids.length / pieces.length);
        ids.push((await prepare(uploadPiece, { text: piece })).statementUpload.id);
      }
    } finally {
      setProgress(undefined);
    }
    return { uploadIds: ids, csv: pieces.at(-1) ?? '' };
  };
  return { upload, progress, forget: () => (sent.current.ids = []) };
}

import { useEffect, useRef, useState } from 'react';

import { Failure } from '../kit/failure';
import { useShop } from '../session/shop';
import { checkBatches, type Verdict } from './check';
import { type Conversion, convert, type Reading } from './conversion';
import type { Sheet } from './sheets';

interface Preview {
  reading?: Reading;
  /** While a changed reading is checked, this is still the earlier one's, so that its columns stay on screen. */
  conversion?: Conversion;
  verdict?: Verdict;
  /** It has no share while the file is sent and converted. */
  progress?: { share?: number };
  failure?: Failure;
}

/** Converts and checks a file. A later call ends an earlier one. */
export function usePreview(sheet: Sheet) {
  const shop = useShop();
  const [preview, setPreview] = useState<Preview>({});
  const running = useRef<AbortController>();
  useEffect(() => () => running.current?.abort(), []);

  const run = async (reading: Reading, shown?: Conversion) => {
    running.current?.abort();
    const { signal } = (running.current = new AbortController());
    setPreview({ reading, conversion: shown, progress: {} });
    try {
      const conversion = await convert(shop, reading, signal);
      const verdict = await checkBatches(conversion, {
        preview: async (csv) => {
          const answer = await shop.ask(sheet.preview, { csv });
          signal.throwIfAborted();
          return answer.preview;
        },
        onProgress: (share) => setPreview({ reading, conversion, progress: { share } }),
      });
      setPreview({ reading, conversion, verdict });
    } catch (error) {
      if (signal.aborted) return;
      setPreview({ reading, conversion: shown });
      throw error;
    }
  };
  return {
    ...preview,
    /** Throws its failure, for a form to show. */
    start: (reading: Reading) => run(reading),
    change: (reading: Reading) => {
      run(reading, preview.conversion).catch((error: unknown) =>
        setPreview((earlier) => ({ ...earlier, failure: Failure.from(error) })),
      );
    },
    /** Keeps the reading, so that the same file can be checked again with the same choice of columns. */
    forget: () => {
      running.current?.abort();
      setPreview(({ reading }) => ({ reading }));
    },
  };
}

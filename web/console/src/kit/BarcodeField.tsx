import type { ComponentProps } from 'react';

import { Field } from './fields';

/** A scanner ends its code with Enter, which would send a form that is half filled in. */
export function BarcodeField(props: ComponentProps<typeof Field>) {
  return (
    <Field
      {...props}
      onKeyDown={(event) => {
        if (event.key === 'Enter') event.preventDefault();
      }}
    />
  );
}

import { CombinedError } from 'urql';

interface Details {
  message?: string;
  code?: string;
  field?: string;
}

/** Anything that went wrong, in words for the person at the screen. */
export class Failure extends Error {
  readonly code: string;
  /** The last part of the path of the input at fault, such as "quantity". */
  readonly field: string | undefined;

  constructor({ message = 'Something went wrong.', code = '', field }: Details) {
    const bare = field && message.startsWith(`${field}: `) ? message.slice(field.length + 2) : message;
    super(bare.charAt(0).toUpperCase() + bare.slice(1));
    this.code = code;
    this.field = field?.split('.').at(-1);
  }

  static from(error: unknown): Failure {
    if (error instanceof Failure) return error;
    const first = error instanceof CombinedError ? error.graphQLErrors[0] : undefined;
    if (first) return new Failure({ ...(first.extensions as Details), message: first.message });
    if (error instanceof CombinedError || error instanceof TypeError) {
      return new Failure({ code: 'NETWORK', message: 'The server could not be reached. It is safe to try again.' });
    }
    return new Failure({ message: String(error) });
  }

  /** Reads a refusal from any route. */
  static async of(response: Response): Promise<Failure> {
    const body = (await response.json().catch(() => ({}))) as {
      error?: Details;
      errors?: { message: string; extensions: Details }[];
    };
    const first = body.errors?.[0];
    return new Failure(
      body.error ?? { ...first?.extensions, message: first?.message ?? `The server answered ${response.status}.` },
    );
  }
}

export async function readEnvelope<T>(response: Response): Promise<T> {
  if (!response.ok) throw await Failure.of(response);
  return ((await response.json()) as { data: T }).data;
}

/** Throws a Failure if the operation had any error. */
export function dataOf<Data>({ data, error }: { data?: Data | undefined; error?: CombinedError | undefined }): Data {
  if (error || !data) throw Failure.from(error);
  return data;
}

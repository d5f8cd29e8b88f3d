/**
 * @typedef {{ key: string, secret: string, expiresAt: string }} Guest What `/auth/guest` gives.
 * @typedef {Guest & { signed: string[], refused?: boolean }} KeptGuest `signed` lists idempotency keys.
 * @typedef {{ guests: KeptGuest[], skew: number }} Kept The newest key is first. `skew` is the server's lead, in ms.
 * @typedef {{ getItem(name: string): string | null, setItem(name: string, value: string): void }} KeyStorage
 */

/** Longer than a mutation's retries, plus the five minutes by which a clock can be wrong without being told. */
const renewalMargin = 15 * 60_000;
const [mostGuests, mostSigned] = [3, 100];

/**
 * One shop's guest keys, and its server's clock. The server keeps idempotency keys apart for each guest key, so a
 * mutation that was sent again under a newer one would run again. This remembers which key signed what.
 */
export class GuestKeys {
  /** @type {Kept} */
  #kept = { guests: [], skew: 0 };
  /** @type {Promise<unknown>} */
  #queue = Promise.resolve();
  #name;
  #storage;

  /**
   * @param {string} name
   * @param {KeyStorage} [storage]
   */
  constructor(name, storage) {
    this.#name = name;
    this.#storage = storage;
  }

  /** The server's time, as far as it is known. */
  now() {
    return new Date(Date.now() + this.#kept.skew);
  }

  /** @param {number} serverTime */
  setClock(serverTime) {
    this.#change((kept) => (kept.skew = serverTime - Date.now()));
  }

  /**
   * Picks the key for a mutation. Calls take turns, so that a double tap does not get two keys.
   *
   * @param {string} idempotencyKey
   * @param {() => Promise<Guest>} fetchGuest
   * @returns {Promise<{ guest: Guest, sentBefore: boolean }>}
   */
  choose(idempotencyKey, fetchGuest) {
    const chosen = this.#queue.then(async () => {
      const { guests } = this.#read();
      const earlier = guests.find(({ signed }) => signed.includes(idempotencyKey));
      if (earlier) return { guest: earlier, sentBefore: true };
      const guest = guests.find((kept) => this.#lasts(kept)) ?? (await fetchGuest());
      this.#change((kept) => {
        const known = kept.guests.find(({ key }) => key === guest.key);
        if (known) known.signed = [...known.signed, idempotencyKey].slice(-mostSigned);
        else kept.guests = [{ ...guest, signed: [idempotencyKey] }, ...kept.guests].slice(0, mostGuests);
      });
      return { guest, sentBefore: false };
    });
    this.#queue = chosen.catch(() => undefined);
    return chosen;
  }

  /**
   * Lets a mutation that is known not to have run take another key.
   *
   * @param {string} idempotencyKey
   */
  release(idempotencyKey) {
    this.#change(({ guests }) => {
      for (const guest of guests) guest.signed = guest.signed.filter((signed) => signed !== idempotencyKey);
    });
  }

  /**
   * Keeps new mutations from a key that the server has refused.
   *
   * @param {Guest} refused
   */
  retire(refused) {
    this.#change(({ guests }) => {
      for (const guest of guests) guest.refused ||= guest.key === refused.key;
    });
  }

  /** @param {KeptGuest} guest */
  #lasts({ expiresAt, refused }) {
    return !refused && Date.parse(expiresAt) - this.now().getTime() > renewalMargin;
  }

  /** Reads the storage each time, because another tab may share it. */
  #read() {
    try {
      /** @type {unknown} */
      const parsed = JSON.parse(this.#storage?.getItem(this.#name) ?? 'null');
      const stored = /** @type {Kept | null} */ (parsed);
      if (stored?.guests.every(({ signed }) => Array.isArray(signed)) && isFinite(stored.skew)) this.#kept = stored;
    } catch {
      // What cannot be read is replaced by the next change.
    }
    return this.#kept;
  }

  /** @param {(kept: Kept) => void} change */
  #change(change) {
    change(this.#read());
    try {
      this.#storage?.setItem(this.#name, JSON.stringify(this.#kept));
    } catch {
      // A storage that is full or forbidden must not stop a checkout.
      this.#storage = undefined;
    }
  }
}

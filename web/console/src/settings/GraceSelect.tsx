import { Select } from '../kit/Form';

/** How long an old secret outlives a rotation, as the field `graceSeconds`. */
export function GraceSelect({ seconds }: { seconds: number }) {
  return (
    <Select
      label="The old secret stops"
      name="graceSeconds"
      defaultValue={seconds}
      hint="Choose “At once” if it has leaked."
    >
      <option value={0}>At once</option>
      <option value={3600}>In an hour</option>
      <option value={86400}>In a day</option>
    </Select>
  );
}

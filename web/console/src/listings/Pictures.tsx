import { useState } from 'react';

import { EditButton } from '../attempts/EditButton';
import { Field, Group } from '../kit/fields';
import { Card } from '../kit/parts';
import { Empty } from '../kit/states';
import { byID, Table } from '../kit/Table';
import { t } from '../language';
import { useShop } from '../session/shop';
import { AddPicture } from './AddPicture';
import { type Listing, updateListing, useFreshListing } from './listing';
import { Picture } from './Picture';
import { MoveButtons, RemoveButton } from './RowButtons';

type Images = Listing['images'];

const mostPictures = 20;

export function Pictures({ listing: { id, images } }: { listing: Listing }) {
  const fresh = useFreshListing(id);
  const actions = useShop().can('ADMIN') && (
    <>
      {images.length > 0 && (
        <EditButton
          label={t('Edit pictures')}
          title={t('Edit pictures')}
          load={async () => ({ images: (await fresh()).images })}
          read={(form) => ({ images: JSON.parse(form.raw('images')) as Images })}
          mutation={updateListing}
          variables={(changes) => ({
            id,
            input: { images: changes.images?.map((image) => ({ id: image.id, alt: image.alt ?? '' })) },
          })}
        >
          {(start) => <PictureFields start={start.images} />}
        </EditButton>
      )}
      <AddPicture id={id} offered={images.length < mostPictures} />
    </>
  );
  return (
    <Card title={t('Pictures')} actions={actions}>
      {images.length === 0 ? (
        <Empty>{t('It has no pictures.')}</Empty>
      ) : (
        <div className="gallery">
          {images.map((image) => (
            <Picture key={image.id} image={image} />
          ))}
        </div>
      )}
    </Card>
  );
}

function PictureFields({ start }: { start: Images }) {
  const [images, setImages] = useState(start);
  const nameOf = (image: Images[number]) => t('picture {number}', { number: images.indexOf(image) + 1 });
  return (
    <Group
      label={t('Pictures')}
      name="images"
      hint={t('The first is the main picture. One that you remove is deleted when you save.')}
      show={(theirs) =>
        t('{pictures, plural, one {# picture} other {# pictures}}', { pictures: (theirs as Images).length })
      }
    >
      <div className="grid">
        <Table
          rows={images}
          rowKey={byID}
          empty={t('It has no pictures.')}
          columns={[
            { title: t('Picture'), cell: (image) => <Picture image={image} small /> },
            {
              title: t('Description'),
              kind: 'field',
              cell: (image) => (
                <Field
                  label={t('What {name} shows', { name: nameOf(image) })}
                  unseenLabel
                  name={`images.${images.indexOf(image)}.alt`}
                  value={image.alt ?? ''}
                  onChange={({ target }) =>
                    setImages(images.with(images.indexOf(image), { ...image, alt: target.value || null }))
                  }
                />
              ),
            },
            {
              title: t('Actions'),
              kind: 'buttons',
              cell: (image) => (
                <>
                  <MoveButtons name={nameOf(image)} row={image} rows={images} onRows={setImages} />
                  <RemoveButton
                    name={nameOf(image)}
                    onRemove={() => setImages(images.filter((other) => other !== image))}
                  />
                </>
              ),
            },
          ]}
        />
      </div>
      <input type="hidden" name="images" value={JSON.stringify(images)} />
    </Group>
  );
}

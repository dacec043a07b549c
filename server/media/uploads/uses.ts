import type { Variant } from '#protocol/media/upload-routes.ts';
import type { ReportKind } from '#protocol/moderation/cases.ts';
import type { User, Visitor } from '#server/account/index.ts';
import type { Reader, Tx } from '#server/platform/db/database.ts';
import type { Upload } from '../tables.ts';

/** One thing that files are for, such as media for sale, avatars or a buyer's picture. */
export interface Use {
  takesVideo?: boolean;
  /** Who may send such a file by tus. Without it, only the server can add one. */
  mayUpload?: (user: User) => boolean;
  /** The `type` of `v3.media.encoded`. */
  encodedType?: string;
  /** A case about this kind of thing, with the file's `ref` as its id, keeps the file. */
  reportedAs?: ReportKind;
  /** The page on which its owner sees the file. With one, they are told of a rejection. */
  ownerPath?: string;
  /**
   * Throws a refusal unless the visitor may have this approved file. Its owner and staff always
   * may, and without this nobody else does. `isMarked` gives the visitor a watermarked copy.
   */
  admit?: (
    db: Reader,
    visitor: Visitor,
    file: Upload,
    variant: Variant,
  ) => Promise<{ isMarked: boolean } | void>;
  /** Joins the transaction in which a submitted file's status changes. */
  onChange?: (tx: Tx, file: Upload) => Promise<unknown>;
  /** Deletes whatever else was made of a file. */
  onErased?: (file: Upload) => Promise<unknown>;
}

export type Uses = Map<string, Use>;

export const fileKey = (id: string, name: string): string => `uploads/${id}/${name}`;

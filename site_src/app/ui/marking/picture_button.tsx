import { FileButton } from "../components/file_button";
import { PICTURE_TYPES, type Picture, readPicture } from "./pictures";

interface PictureButtonProps {
  icon: string;
  label: string;
  onPicture(picture: Picture): void;
  onFailed(failed: boolean): void;
}

export function PictureButton({ icon, label, onPicture, onFailed }: PictureButtonProps) {
  const read = async ([file]: File[]) => {
    const picture = file && (await readPicture(file).catch(() => null));
    onFailed(picture === null);
    if (picture) onPicture(picture);
  };
  return (
    <FileButton icon={icon} accept={PICTURE_TYPES} onPick={read}>
      <span class="picture-label">{label}</span>
    </FileButton>
  );
}

import swap from "lucide-static/icons/arrow-left-right.svg";
import { _, ngettext } from "../../engine/i18n";
import { targetsOf } from "../../workspace/drafts";
import { files as allFiles, moveFile } from "../../workspace/files";
import type { WorkFile } from "../../workspace/model";
import { Button } from "../components/button";
import { Legend, markedPage, unknownPage } from "../grid/file_marks";
import { PageGrid } from "../grid/page_grid";
import type { PanelProps } from "../panels";
import { pagesOf } from "../viewer/page_list";
import { useQuery } from "../viewer/use_query";

/** The pages of two files, in the order that the result will have. */
export default function WovenPagesPanel({ tool, files, options }: PanelProps<"interleave_pdf">) {
  const isPair = files.length === 2 && targetsOf(tool).length === 2;
  const woven = useQuery(tool, "woven_pages", isPair ? files : null, options);
  const pages = pagesOf(files);
  const isLoading = isPair && woven.loading;
  const pageAt = (place: number) => {
    const source = isLoading ? undefined : pages[isPair ? (woven.value?.[place] ?? -1) : place];
    return source ? markedPage(source, files) : unknownPage();
  };
  const [fronts, backs] = files as [WorkFile, WorkFile];
  const onSwap = () =>
    moveFile(
      backs.id,
      allFiles.value.findIndex(({ id }) => id === fronts.id),
    );

  return (
    <PageGrid
      label={isPair ? _("Pages of the result") : _("Your document")}
      count={pages.length}
      pageAt={pageAt}
      busy={isLoading}
      problem={isLoading ? null : woven.problem}
      summary={
        isPair ? summary(fronts, backs) : _("This needs two open files: fronts, then backs.")
      }
      actions={
        <>
          <Legend files={files} />
          {isPair && (
            <Button size="small" icon={swap} onClick={onSwap}>
              {_("Swap the files")}
            </Button>
          )}
        </>
      }
    />
  );
}

function summary(fronts: WorkFile, backs: WorkFile): string {
  const [first, second] = [fronts.pageCount ?? 0, backs.pageCount ?? 0];
  const size = ngettext(
    "The result has {count} page.",
    "The result has {count} pages.",
    first + second,
  );
  const uneven = _("The files have {first} and {second} pages.", { first, second });
  return first === second ? size : `${size} ${uneven}`;
}

/** The camera over the whole window. It stays open from one sheet to the next. */

import undo from "lucide-static/icons/undo-2.svg";
import { render } from "preact";
import { useEffect, useLayoutEffect, useRef, useState } from "preact/hooks";
import { _, ngettext } from "../../engine/i18n";
import { fileWithId } from "../../workspace/files";
import { removeFile } from "../../workspace/removal";
import { previewsHidden } from "../../workspace/session";
import { Button } from "../components/button";
import { Callout } from "../components/callout";
import { Thumbnail } from "../viewer/thumbnail";
import { startCamera, stopCamera, takePhoto } from "./camera";
import { addPhoto, openCameraApp } from "./photos";

/** It has a root of its own, as the page beneath is rebuilt when the first photo comes. */
export function openViewfinder(): void {
  if (document.querySelector(".viewfinder")) return;
  const root = document.body.appendChild(document.createElement("div"));
  const remove = () => {
    render(null, root);
    root.remove();
  };
  render(<Viewfinder onClose={remove} />, root);
}

function Viewfinder({ onClose }: { onClose(): void }) {
  const dialog = useRef<HTMLDialogElement>(null);
  const video = useRef<HTMLVideoElement>(null);
  const [state, setState] = useState<"starting" | "ready" | "taking" | "failed">("starting");
  const [taken, setTaken] = useState<string[]>([]);
  const last = fileWithId(taken.at(-1) ?? "");
  const close = () => dialog.current?.close();

  useLayoutEffect(() => dialog.current?.showModal(), []);
  useEffect(() => {
    const starting = startCamera();
    starting.then(show, () => setState("failed"));
    addEventListener("popstate", close);
    return () => {
      removeEventListener("popstate", close);
      starting.then(stopCamera, () => {});
    };
  }, []);

  function show(stream: MediaStream) {
    if (video.current) video.current.srcObject = stream;
    for (const track of stream.getTracks()) track.onended = () => setState("failed");
  }

  /** A script's click is ignored: only the person adds files. */
  async function shoot(event: Event) {
    if (!event.isTrusted || state !== "ready" || !video.current) return;
    setState("taking");
    const photo = await takePhoto(video.current).catch(() => null);
    const file = photo && addPhoto(photo);
    if (file) setTaken([...taken, file.id]);
    setState(photo ? "ready" : "failed");
  }

  function retake() {
    if (last) removeFile(last.id);
    setTaken(taken.slice(0, -1));
  }

  return (
    <dialog ref={dialog} class={`viewfinder ${state}`} aria-label={_("Camera")} onClose={onClose}>
      <div class="viewfinder-top">
        <p role="status">{progress(taken.length, state === "starting")}</p>
        <Button kind={last ? "primary" : "plain"} onClick={close}>
          {last ? _("Done") : _("Close")}
        </Button>
      </div>
      {state === "failed" ? (
        <NoCamera onLeave={close} />
      ) : (
        <video
          ref={video}
          class={previewsHidden.value ? "unseen" : ""}
          autoPlay
          muted
          playsInline
          onPlaying={() => setState((now) => (now === "starting" ? "ready" : now))}
        />
      )}
      <div class="viewfinder-controls" hidden={state === "failed"}>
        <span>{last && <Thumbnail key={last.id} file={last} size={56} />}</span>
        <button
          type="button"
          class="viewfinder-shutter"
          aria-label={_("Take a photo")}
          aria-disabled={state !== "ready"}
          onClick={shoot}
        />
        {last && (
          <Button size="small" icon={undo} onClick={retake}>
            {_("Retake")}
          </Button>
        )}
      </div>
    </dialog>
  );
}

function NoCamera({ onLeave }: { onLeave(): void }) {
  const leave = () => {
    openCameraApp();
    onLeave();
  };
  return (
    <Callout tone="warning">
      <p>
        {_(
          "The camera could not be opened here. Allow it in the browser’s settings for this site, or take the photo with your camera app.",
        )}
      </p>
      <Button onClick={leave}>{_("Take or choose a photo")}</Button>
    </Callout>
  );
}

function progress(count: number, isStarting: boolean): string {
  if (count) return ngettext("{count} photo taken.", "{count} photos taken.", count);
  if (previewsHidden.value) return _("Previews are hidden.");
  return isStarting ? _("Opening the camera…") : _("Get all four corners into the picture.");
}

import camera from "lucide-static/icons/camera.svg";
import { _ } from "../../engine/i18n";
import { Button } from "../components/button";
import { openCameraApp } from "./photos";

export function CameraButton() {
  const open = () => import("./viewfinder").then((it) => it.openViewfinder(), openCameraApp);
  return (
    <Button class="camera-button" size="large" icon={camera} onClick={open}>
      {_("Use the camera")}
    </Button>
  );
}

// The optional model that describes photos. Its download carries on while the user looks at other screens.
import * as api from "../api";
import type { PullProgress } from "../bindings";
import { toFailure } from "./failure";
import { Query } from "./query.svelte";
import { Task } from "./task.svelte";
import { toast } from "./toast.svelte";

class PhotoModel {
  readonly status = new Query(api.photoModel);
  readonly pull = new Task();
  progress = $state.raw<PullProgress | null>(null);

  get(): Promise<void> {
    return this.pull.run(async () => {
      this.progress = null;
      try {
        this.status.value = await api.pullPhotoModel((report) => (this.progress = report));
        toast.show("The model for photos is ready");
      } catch (thrown) {
        // The user's own doing, not a failure.
        if (toFailure(thrown).code !== "cancelled") throw thrown;
      }
    });
  }

  pause(): Promise<void> {
    return toast.attempt(api.cancelPull);
  }
}

export const photoModel = new PhotoModel();

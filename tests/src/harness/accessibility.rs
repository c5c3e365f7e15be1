//! Runs axe-core in the window, in both themes.

use std::fs;

use serde_json::json;

use super::repository;
use super::webdriver::Session;

/// Colours are measured only once whatever fades in has arrived.
const AUDIT: &str = "
    const done = arguments[0], root = document.documentElement, before = root.dataset.theme;
    const ends = (animation) => animation.effect.getComputedTiming().endTime !== Infinity;
    (async () => {
        const faults = [];
        for (const theme of ['light', 'dark']) {
            root.dataset.theme = theme;
            document.getAnimations().filter(ends).forEach((animation) => animation.finish());
            const { violations } = await axe.run({ preload: false, resultTypes: ['violations'] });
            for (const { id, nodes } of violations.filter(({ impact }) => ['serious', 'critical'].includes(impact)))
                faults.push(`${theme}, ${id}, ${nodes.length} like ${nodes[0].html}: ${nodes[0].failureSummary}`);
        }
        root.dataset.theme = before;
        return faults;
    })().then(done, (error) => done([`axe-core failed: ${error}`]));
";

/// The serious and critical ones.
pub fn faults(session: &Session) -> Vec<String> {
    let run = |path: &str, script: &str| session.post(path, json!({"script": script, "args": []})).unwrap();
    if run("/execute/sync", "return 'axe' in window") == false {
        run("/execute/sync", &fs::read_to_string(repository().join("ui/node_modules/axe-core/axe.min.js")).unwrap());
    }
    serde_json::from_value(run("/execute/async", AUDIT)).unwrap()
}

//! Sound, through a real PulseAudio server whose sink is recorded.

use std::{
    fs::{self, File},
    process::Command,
};

use super::driver::{Home, PROGRAM, Process};

const RATE: usize = 48_000;

/// The stretches of sound in a recording, which a third of a second of silence parts.
fn sounds(recording: &[u8]) -> Vec<Vec<f32>> {
    let samples: Vec<f32> = recording.as_chunks().0.iter().map(|&bytes| f32::from_le_bytes(bytes)).collect();
    let loud: Vec<usize> = (0..samples.len()).filter(|&index| samples[index].abs() > 0.001).collect();
    let stretches =
        loud.chunk_by(|one, next| next - one < RATE / 3).map(|stretch| stretch[0]..stretch[stretch.len() - 1]);
    stretches
        .filter(|stretch| stretch.end + RATE / 3 < samples.len())
        .map(|stretch| samples[stretch].to_vec())
        .collect()
}

#[test]
#[ignore = "needs a display and PulseAudio"]
fn a_crash_reaches_the_sound_server_unless_it_is_muted() {
    let home = Home::new();
    let (socket, recording) = (home.file("socket"), home.file("recording"));
    let address = format!("unix:{}", socket.display());
    let start = |program: &str, arguments: &[&str]| {
        let mut command = Command::new(program);
        let log = File::create(home.file(&format!("{program}.log"))).unwrap();
        command.args(arguments).env("PULSE_SERVER", &address).stderr(log);
        command.envs(["HOME", "XDG_CONFIG_HOME", "XDG_RUNTIME_DIR"].map(|name| (name, home.file(""))));
        command.env("DBUS_SESSION_BUS_ADDRESS", "disabled:");
        command
    };
    let protocol = format!("module-native-protocol-unix auth-anonymous=1 socket={}", socket.display());
    let sink = "module-null-sink sink_name=nowhere rate=48000 channels=1 format=float32le norewinds=1";
    let mut server =
        start("pulseaudio", &["-n", "--exit-idle-time=-1", "--use-pid-file=no", "-L", sink, "-L", &protocol]);
    let mut recorder = start(
        "parec",
        &["-d", "nowhere.monitor", "--format=float32le", "--rate=48000", "--channels=1", "--latency-msec=30"],
    );
    let _server = Process(server.spawn().expect("pulseaudio is installed"));

    // Straight on, there is no food on the way to the edge.
    let arguments = "--strategy human --size 9 --seed 1 --speed 12";
    let window = home.open_with(PROGRAM, arguments, &[("PULSE_SERVER", &address)]);
    window.wait_for("the sound server", || socket.exists().then_some(()));
    let _recorder = Process(recorder.stdout(File::create(&recording).unwrap()).spawn().unwrap());
    let recorded = || fs::read(&recording).unwrap();
    let record_a_while = || {
        let length = recorded().len() + 2 * RATE * size_of::<f32>();
        window.wait_for("the recording", || (recorded().len() > length).then_some(()));
    };
    let crash = |keys| {
        window.keys(keys);
        window.wait_for("a new game", || (!window.title().contains("died")).then_some(()));
        window.keys("Right");
        window.wait_for_title("died after 5 moves");
    };
    record_a_while();
    crash("r");
    let heard = window.wait_for("the crash", || sounds(&recorded()).pop());
    let (seconds, peak) =
        (heard.len() as f32 / RATE as f32, heard.iter().fold(0.0, |peak, sample| sample.abs().max(peak)));
    assert!((0.1..0.9).contains(&peak) && seconds > 0.4, "{peak} for {seconds} s");

    record_a_while();
    let count = sounds(&recorded()).len();
    crash("shift+m r");
    record_a_while();
    assert_eq!(sounds(&recorded()).len(), count);
}

<?xml version="1.0" encoding="utf-8"?>
<!-- scripts/apk adds the version. -->
<manifest xmlns:android="http://schemas.android.com/apk/res/android"
    package="org.sixfold.game"
    android:installLocation="auto">

  <uses-sdk android:minSdkVersion="29" android:targetSdkVersion="32" />

  <uses-feature android:name="android.hardware.vr.headtracking" android:version="1" android:required="true" />
  <!-- Vulkan 1.1, for multiview. -->
  <uses-feature android:name="android.hardware.vulkan.version" android:version="0x401000" android:required="true" />
  <!-- Controllers serve too, so hands are not required. -->
  <uses-feature android:name="oculus.software.handtracking" android:required="false" />
  <uses-permission android:name="com.oculus.permission.HAND_TRACKING" />

  <!-- The loader asks a broker which runtime is the active one, and Android hides apps that aren't named here. -->
  <uses-permission android:name="org.khronos.openxr.permission.OPENXR" />
  <uses-permission android:name="org.khronos.openxr.permission.OPENXR_SYSTEM" />
  <queries>
    <provider android:authorities="org.khronos.openxr.runtime_broker;org.khronos.openxr.system_runtime_broker" />
    <intent><action android:name="org.khronos.openxr.OpenXRRuntimeService" /></intent>
    <intent><action android:name="org.khronos.openxr.OpenXRApiLayerService" /></intent>
  </queries>

  <application
      android:label="Sixfold"
      android:icon="@drawable/icon"
      android:appCategory="game"
      android:hasCode="false">
    <meta-data android:name="com.oculus.supportedDevices" android:value="quest2|questpro|quest3|quest3s" />

    <!-- Android would destroy the activity, and so end the game, on any change that isn't listed. -->
    <activity
        android:name="android.app.NativeActivity"
        android:configChanges="density|fontScale|keyboard|keyboardHidden|layoutDirection|locale|navigation|orientation|screenLayout|screenSize|smallestScreenSize|uiMode"
        android:exported="true"
        android:launchMode="singleTask"
        android:resizeableActivity="false"
        android:screenOrientation="landscape"
        android:theme="@android:style/Theme.Black.NoTitleBar.Fullscreen">
      <meta-data android:name="android.app.lib_name" android:value="sixfold_quest" />
      <intent-filter>
        <action android:name="android.intent.action.MAIN" />
        <category android:name="android.intent.category.LAUNCHER" />
        <category android:name="org.khronos.openxr.intent.category.IMMERSIVE_HMD" />
        <category android:name="com.oculus.intent.category.VR" />
      </intent-filter>
    </activity>
  </application>
</manifest>
